import { Saved } from '../saved.ts';

/** The unfinished tournament that this browser last organised or entered, so that the home page can link to it. */
export const currentTournament = new Saved<{ id: string; name: string } | null>('current tournament');
