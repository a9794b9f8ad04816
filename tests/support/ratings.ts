import { newId } from '../../server/platform/ids.ts';

/** Stores an established rating, as if it had been earned before the test. */
export function storeRating(store, id, fields = {}) {
  const row = {
    player_id: id,
    mode: 'duel',
    games: 1,
    match_id: newId(),
    rival_id: 'nobody',
    rating: 1500,
    deviation: 60,
    volatility: 0.06,
    change: 0,
    settled_until: Date.now() + 3_600_000,
    rated_at: Date.now(),
    public_at: 0,
    ...fields,
  };
  return store.writes.run((db) => db.insertInto('ratings').values(row).execute());
}
