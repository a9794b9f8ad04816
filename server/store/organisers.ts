import { dated } from '../../shared/tournaments/facts.ts';
import { BREAK_SECONDS } from '../../shared/tournaments/schemas.ts';
import { derive, phaseOf } from '../../shared/tournaments/tournament.ts';
import { steadyClock } from '../steady-clock.ts';
import type { Queries } from './schema.ts';
import type { Store } from './store.ts';
import { appendFacts, loadTournament, organisedBy } from './tournaments.ts';

/** Lets the tournaments that someone has begun run to their ends without them. */
export async function releaseTournaments({ queries, writes }: Store, organiserId: string): Promise<void> {
  for (const id of await organisedBy(queries, organiserId))
    while (!(await writes.run((transaction) => release(transaction, id))));
}

/** Returns false if another process wrote first. */
async function release(transaction: Queries, id: string): Promise<boolean> {
  const stored = (await loadTournament(transaction, id))!;
  const { settings } = stored;
  const tournament = derive(stored);
  const waitsForOrganiser = tournament.paused || settings.breakSeconds === null;
  if (!waitsForOrganiser || ['registration', 'finished'].includes(phaseOf(tournament))) return true;

  // Resuming also wakes the timekeeper, and counts the break from now.
  const resumption = dated([{ type: 'paused', on: false }], settings, steadyClock.now());
  if (!(await appendFacts(transaction, stored, resumption, []))) return false;
  await transaction
    .updateTable('tournaments')
    .set({ settings: JSON.stringify({ ...settings, breakSeconds: settings.breakSeconds ?? BREAK_SECONDS }) })
    .where('id', '=', id)
    .execute();
  return true;
}
