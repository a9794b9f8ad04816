import { Saved } from '../saved.ts';

/** The unfinished tournament that this browser last ran or entered, for the way back from the home page. */
export const currentTournament = new Saved<{ id: string; name: string } | null>('current tournament');
