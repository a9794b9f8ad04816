import { Saved } from '../saved.ts';

/** The table where this browser has a current or upcoming game, so that the home page can link back to it. */
export const unfinished = new Saved<{ link: string; mode: string } | null>('unfinished');

export function forgetTable(link: string): void {
  if (unfinished.get()?.link === link) unfinished.set(null);
}
