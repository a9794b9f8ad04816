import { deepStrictEqual } from 'node:assert';
import { orThrow } from '../server/cli/game-flags.ts';
import { Random } from '../shared/game/random.ts';
import { duel, type DuelView } from '../shared/modes/duel.ts';
import { clockRuns } from '../shared/protocol/state.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';
import { guest } from './players.ts';
import { type Lanternfall, withLanternfall } from './servers.ts';
import { type Report, rounded, showProgress } from './suite.ts';

const MATCHES = 1000;
/** About half of a duel. */
const MOVES = 12;
const OPENED_AT_ONCE = 100;
const OPTIONS = { turnSeconds: 120 };
const TARGET_SECONDS = 5;
const PATIENCE_MS = 60_000;

/** Kills a server that has live duels, starts it again, and times their return as the players see it. */
export function recoverySuite(): Promise<Report> {
  return withLanternfall(measure);
}

async function measure(server: Lanternfall): Promise<Report> {
  const tables: TableClient[][] = [];
  try {
    showProgress(`recovery: starting ${MATCHES} duels…`);
    while (tables.length < MATCHES)
      tables.push(
        ...(await Promise.all(Array.from({ length: OPENED_AT_ONCE }, () => openTable(server.url)))),
      );
    await until(() => tables.flat().every(canPlay), PATIENCE_MS);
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
  await until(() => clients.every(({ connection }) => connection.state!.seq === MOVES), PATIENCE_MS);
  const before = positions();
  await server.kill();
  await until(() => !clients.some(isBack), PATIENCE_MS);

  const restartedAt = performance.now();
  const after = async (event: Promise<unknown>): Promise<number> => {
    await event;
    return rounded((performance.now() - restartedAt) / 1000);
  };
  const seconds = {
    rebuilt: await after(server.start()),
    playersBack: await after(until(() => clients.every(isBack), PATIENCE_MS)),
    playable: await after(until(() => clients.every(canPlay), PATIENCE_MS)),
  };
  deepStrictEqual(positions(), before, 'A match came back changed.');
  return seconds;
}

async function openTable(url: string): Promise<TableClient[]> {
  const platforms = [await guest(url), await guest(url)];
  const { seatLink } = orThrow(await platforms[0].api.createTable({ mode: duel.id, options: OPTIONS }));
  return platforms.map(
    (platform) => new TableClient(platform, seatLink, { pledges: new Map(), onChange: () => undefined }),
  );
}

async function play(players: TableClient[], moves: number): Promise<void> {
  const settings = duel.options.parse(OPTIONS);
  const random = new Random(players[0].connection.link, 'moves');
  for (let mover = players[0], left = moves; left > 0; left--) {
    const view = mover.connection.state!.view as DuelView;
    mover = players.find(({ seat }) => seat === view.turn)!;
    orThrow(await mover.input(duel.bot.choose(view, view.turn, settings, 'easy', random)));
  }
}

function isBack({ connection }: TableClient): boolean {
  return connection.status === 'online' && clockRuns(connection.state!);
}

function canPlay(client: TableClient): boolean {
  return isBack(client) && client.connection.clock.countdown === 0;
}
