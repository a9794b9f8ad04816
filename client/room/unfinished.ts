import { Saved } from '../saved.ts';

/** The table at which this browser has a game under way or to come, so that the home page can lead back to it. */
export const unfinished = new Saved<{ link: string; mode: string } | null>('unfinished');

export function forgetTable(link: string): void {
  if (unfinished.get()?.link === link) unfinished.set(null);
}
