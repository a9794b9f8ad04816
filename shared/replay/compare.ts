import { Refusal } from '../game/refusal.ts';
import { DELETED_NAME } from '../protocol/players.ts';
import type { Replay } from './format.ts';

/** Parts of a replay that could be edited without failing verification, each with its name for the error message. */
const PARTS: [name: string, read: (replay: Replay) => unknown][] = [
  ['the id', ({ id }) => id],
  ['the mode and its settings', ({ mode, rules, settings }) => [mode, rules, settings]],
  ['the starting time', ({ startedAt }) => startedAt],
  ['the seed', ({ secret, contributions }) => [secret, contributions]],
  ['the result', ({ result }) => result],
];

/** Compares a replay with the server's stored copy, and returns a refusal that lists any differences. */
export function compareWithStored(replay: Replay, stored: Replay): Refusal | undefined {
  const differences = PARTS.filter(([, read]) => !isSame(read(replay), read(stored))).map(([name]) => name);

  // If an account was deleted after the replay was saved, only the server's copy has lost the player's name.
  const players = stored.players.map((player, seat) =>
    player.name === DELETED_NAME ? { ...player, name: replay.players[seat]?.name } : player,
  );
  if (!isSame(replay.players, players)) differences.push('the players');

  const longer = replay.inputs.length > stored.inputs.length ? replay.inputs : stored.inputs;
  const input = longer.findIndex((_, index) => !isSame(replay.inputs[index], stored.inputs[index]));
  if (input >= 0) differences.push(`input ${input + 1}`);

  if (differences.length === 0) return undefined;
  const list = new Intl.ListFormat('en-GB').format(differences);
  return new Refusal('edited', `It differs from the match that the server has stored, in ${list}.`);
}

/** Compares JSON values deeply. Key order is ignored, because an editor may have sorted the keys. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const theirs = new Map(Object.entries(b));
  const ours = Object.entries(a);
  return ours.length === theirs.size && ours.every(([key, value]) => isSame(value, theirs.get(key)));
}
