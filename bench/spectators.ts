import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { orThrow } from '../server/cli/game-flags.ts';
import { nodePlatform } from '../server/online/platform.ts';
import { Random } from '../shared/game/random.ts';
import { duel, type DuelView } from '../shared/modes/duel.ts';
import { clockRuns, isLive, type TableState } from '../shared/protocol/state.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { ServerProcess } from '../tests/support/process.ts';
import { until } from '../tests/support/until.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const SPECTATORS = 500;
const MOVES = 200;
/** Some twenty times a person's pace. */
const BETWEEN_MOVES_MS = 100;
const OPTIONS = { turns: 50 };
const TARGET_MS = 100;
const PATIENCE_MS = 60_000;
const TOKEN = 'bench';

/** Times a duel's moves as its players see them, first alone and then before a crowd in another process. */
export async function spectatorsSuite(): Promise<Report> {
  const data = mkdtempSync(join(tmpdir(), 'lanternfall-bench-'));
  const server = new ServerProcess({ data }, { LANTERNFALL_OPERATOR_TOKEN: TOKEN });
  try {
    await server.start();
    const alone = await measure(server.url, 0);
    const watched = await measure(server.url, SPECTATORS);
    return {
      title: `milliseconds from sending a move until both players have its patch, over ${MOVES} moves (target: p99 under ${TARGET_MS})`,
      table: { 'no spectators': alone, [`${SPECTATORS} spectators`]: watched },
      results: { spectators: SPECTATORS, moves: MOVES, alone, watched, targetMs: TARGET_MS },
    };
  } finally {
    await server.kill();
    rmSync(data, { recursive: true });
  }
}

async function measure(url: string, spectators: number): Promise<Record<string, number>> {
  showProgress(`spectators: a duel with ${spectators}…`);
  const platforms = [0, 1].map(() => nodePlatform(new URL(url), TOKEN));
  for (const { api } of platforms) api.token = orThrow(await api.createGuest()).token;
  const links = orThrow(await platforms[0].api.createTable({ mode: duel.id, options: OPTIONS }));
  const crowd = fork(new URL('crowd.ts', import.meta.url), [url, TOKEN, links.watchLink, `${spectators}`]);
  const hear = async (): Promise<unknown> =>
    (await once(crowd, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) }))[0] as unknown;
  const players: TableClient[] = [];
  try {
    await hear();
    const patched = { seq: 0, at: 0 };
    const onChange = (): void => {
      const seq = Math.min(...players.map(({ connection }) => connection.state?.seq ?? 0));
      if (seq !== patched.seq) Object.assign(patched, { seq, at: performance.now() });
    };
    for (const platform of platforms)
      players.push(new TableClient(platform, links.seatLink, { pledges: new Map(), onChange }));
    const times = (await timeMoves(players, patched)).sort((a, b) => a - b);

    const { matchId, seq } = players[0].connection.state!;
    crowd.send({ matchId, seq });
    const dropped = (await hear()) as number;
    if (dropped > 0) throw new Error(`${dropped} spectators lost their connection.`);
    const p99 = times[Math.ceil(0.99 * times.length) - 1];
    return { p50Ms: rounded(median(times)), p99Ms: rounded(p99), worstMs: rounded(times.at(-1)!) };
  } finally {
    crowd.kill();
    for (const { connection } of players) connection.close();
  }
}

/** `patched` is kept at the latest entry that both players have, and when the second got it. */
async function timeMoves(players: TableClient[], patched: { seq: number; at: number }): Promise<number[]> {
  const settings = duel.options.parse(OPTIONS);
  const random = new Random('spectators', 'moves');
  const { connection } = players[0];
  const times: number[] = [];
  while (times.length < MOVES) {
    await delay(BETWEEN_MOVES_MS);
    if (connection.state && !isLive(connection.state))
      await Promise.all(players.map((player) => player.ready()));
    await until(() => players.every(canPlay));
    const { seq, view } = connection.state as Required<TableState<DuelView>>;
    const move = duel.bot.choose(view, view.turn, settings, 'easy', random);
    const sentAt = performance.now();
    orThrow(await players.find(({ seat }) => seat === view.turn)!.input(move));
    await until(() => patched.seq > seq);
    times.push(patched.at - sentAt);
  }
  return times;
}

function canPlay({ connection: { state, clock } }: TableClient): boolean {
  return !!state && clockRuns(state) && clock.countdown === 0;
}
