import { DELETED_NAME } from '../../shared/protocol/players.ts';
import type { Named } from '../../shared/tournaments/public-tournament.ts';
import type { Tournament } from '../../shared/tournaments/tournament.ts';
import { botName } from '../players/names.ts';
import type { Queries } from '../store/schema.ts';
import { loadNames } from '../store/tournaments.ts';

/** Facts hold ids alone, so a tournament follows a change of name, and keeps nothing of a deleted account's. */
export async function loadRoster(
  db: Queries,
  { organiserId, entrants }: Tournament,
): Promise<(id: string) => Named> {
  const names = await loadNames(db, [organiserId, ...entrants.map(({ id }) => id)]);
  entrants
    .filter(({ skill }) => skill)
    .forEach(({ id, skill }, index) => names.set(id, { name: `${botName(skill!)} ${index + 1}`, bot: true }));
  return (id) => names.get(id) ?? { name: DELETED_NAME, bot: false };
}
