import { ok } from 'node:assert';
import type { RivalCalls } from './bots-rivals.ts';
import { withChild } from './child.ts';
import { openDuels, playEvenly, playFlatOut } from './duel-load.ts';
import { withLanternfall } from './servers.ts';
import { latencies, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const GAMES = 200;
const MODES = ['duel', 'race', 'clash', 'bricks-versus'];
const OTHERS = { duels: 50, perSecond: 100 };
const MOVES = { compiling: 40, warmUp: 4, timed: 20 };
const TARGET_MS = 50;

/** Times duels between people, on a server whose `hard` bots are busy with many other games. */
export async function botsSuite({ scale }: Options): Promise<Report> {
  const games = scaled(GAMES, scale);
  const table: Report['table'] = { 'no bots': await measure(MODES[0], 0) };
  for (const mode of MODES) table[mode] = await measure(mode, games);
  return {
    title: `ms until both players have a move's patch in ${OTHERS.duels} duels, beside ${games} games against hard bots (target: p99 under ${TARGET_MS})`,
    table,
    results: { games, others: OTHERS, modes: table, targetMs: TARGET_MS },
  };
}

function measure(mode: string, games: number): Promise<object> {
  showProgress(`bots: ${games} games of ${mode}…`);
  return withLanternfall(({ url, meter }) =>
    withChild<RivalCalls, object>('bots-rivals.ts', async (rivals) => {
      const [duels] = await Promise.all([
        openDuels(url, OTHERS.duels),
        rivals('challenge', url, mode, games),
      ]);
      await playFlatOut(duels, MOVES.compiling);
      await playEvenly(duels, MOVES.warmUp, OTHERS.perSecond);
      await rivals('progress');
      const { outcome, seconds, serverLoad } = await meter.cost(() =>
        playEvenly(duels, MOVES.timed, OTHERS.perSecond),
      );
      const { live, entries } = await rivals('progress');
      ok(entries >= games, `The games against bots stood still, with ${entries} entries in all.`);
      await Promise.all(duels.map((duel) => duel.close()));
      return {
        ...latencies(outcome),
        liveGames: live,
        entriesPerSecond: rounded(entries / seconds),
        serverLoad: rounded(serverLoad),
      };
    }),
  );
}
