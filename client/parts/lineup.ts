import { CATALOGUE } from '../catalogue.ts';

export const SERIES = [
  [0, 'Running score'],
  [1, 'One game'],
  [3, 'Best of 3'],
  [5, 'Best of 5'],
  [7, 'Best of 7'],
  [9, 'Best of 9'],
] as const;
export const DELAYS = [
  [0, 'None'],
  [5, '5 seconds'],
  [15, '15 seconds'],
  [30, '30 seconds'],
  [60, '1 minute'],
  [120, '2 minutes'],
] as const;
export const VERSUS = CATALOGUE.filter((listing) => !listing.page);
