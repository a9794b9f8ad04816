import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import { Saved } from '../saved.ts';
import { useGoToTable } from '../streamer.ts';
import { visitor } from '../visitor.ts';

const REFRESH_MS = 3000;
/** Pages where the visitor is not playing. `/room` is excluded, because a streamer may be playing there. */
const IDLE_PAGES = /^\/($|watch|replay|tv|leaderboard|players)/;

/** The tournament that this browser has entered, and the last table that it was redirected to. */
const entered = new Saved<{ id: string; seatLink?: string } | null>('tournament');

export function expectCalls(id: string): void {
  if (entered.get()?.id !== id) entered.set({ id });
}

/** Returns true only once for each table, so that a player who leaves it is not redirected back to it. */
export function isNewCall(id: string, seatLink: string | null): boolean {
  if (!seatLink || entered.get()?.seatLink === seatLink) return false;
  entered.set({ id, seatLink });
  return true;
}

/** Polls for the player's next tournament game while they browse other pages, and redirects them to it. */
export function TournamentCalls(): null {
  const { path } = useLocation();
  const goToTable = useGoToTable();
  useEffect(() => {
    if (!IDLE_PAGES.test(path)) return;
    let current = true;
    async function ask(): Promise<void> {
      const id = entered.get()?.id;
      const answer = id && (await visitor.api.tournamentSeat(id));
      if (!answer || !current) return;
      if (answer instanceof Refusal ? !isTemporary(answer) : answer.finished) entered.set(null);
      if (answer instanceof Refusal || !answer.seatLink) return;
      // Always redirect from a replay. The result panel links there, and a player could miss the rest of their series.
      if (isNewCall(id, answer.seatLink) || path.startsWith('/replay')) goToTable(answer.seatLink);
    }
    const timer = setInterval(() => void ask(), REFRESH_MS);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [path]);
  return null;
}
