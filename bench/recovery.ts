import { deepStrictEqual } from 'node:assert';
import type { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';
import { canPlay, isBack, openRealDuels, TIMEOUT_MS, play } from './real-duels.ts';
import { type Lanternfall, withLanternfall } from './servers.ts';
import { type Report, rounded, showProgress } from './suite.ts';

const MATCHES = 1000;
/** About half of a duel. */
const MOVES = 12;
const TARGET_SECONDS = 5;

/** Kills a server that has live duels, starts it again, and times their return as the players see it. */
export function recoverySuite(): Promise<Report> {
  return withLanternfall(measure);
}

async function measure(server: Lanternfall): Promise<Report> {
  showProgress(`recovery: starting ${MATCHES} duels…`);
  const tables = await openRealDuels(server.url, MATCHES);
  try {
    await Promise.all(tables.map((players) => play(players, MOVES)));

    showProgress('recovery: killing and restarting…');
    const seconds = await timeRestart(server, tables.flat());
    await Promise.all(tables.map((players) => play(players, 1)));
    return {
      title: `seconds from the restart, for ${MATCHES} duels on SQLite, with their clients on the same computer (target: ${TARGET_SECONDS})`,
      table: {
        'every match rebuilt': { seconds: seconds.rebuilt },
        'every player back': { seconds: seconds.playersBack },
        'every countdown over': { seconds: seconds.playable },
      },
      results: { matches: MATCHES, seconds, targetSeconds: TARGET_SECONDS },
    };
  } finally {
    for (const { connection } of tables.flat()) connection.close();
  }
}

async function timeRestart(server: Lanternfall, clients: TableClient[]): Promise<Record<string, number>> {
  const positions = (): unknown[] =>
    clients.map(({ seat, connection: { state } }) => [seat, state!.matchId, state!.view]);
  await until(() => clients.every(({ connection }) => connection.state!.seq === MOVES), TIMEOUT_MS);
  const before = positions();
  await server.kill();
  await until(() => !clients.some(isBack), TIMEOUT_MS);

  const restartedAt = performance.now();
  const after = async (event: Promise<unknown>): Promise<number> => {
    await event;
    return rounded((performance.now() - restartedAt) / 1000);
  };
  const seconds = {
    rebuilt: await after(server.start()),
    playersBack: await after(until(() => clients.every(isBack), TIMEOUT_MS)),
    playable: await after(until(() => clients.every(canPlay), TIMEOUT_MS)),
  };
  deepStrictEqual(positions(), before, 'A match came back changed.');
  return seconds;
}
