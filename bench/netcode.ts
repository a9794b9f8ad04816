import { orThrow } from '../server/cli/game-flags.ts';
import { makePilot } from '../shared/bots/bricks.ts';
import type { Run } from '../shared/bricks/run.ts';
import { Match } from '../shared/game/match.ts';
import { Random } from '../shared/game/random.ts';
import { ticksIn } from '../shared/game/ticks.ts';
import type { BricksView } from '../shared/modes/bricks-common.ts';
import type { Platform } from '../shared/protocol/connection.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { parseReplay, setupOf } from '../shared/replay/format.ts';
import { until } from '../tests/support/until.ts';
import { visitor } from './players.ts';
import { LINE, startPoorLine } from './poor-line.ts';
import { type Lanternfall, withLanternfall } from './servers.ts';
import { type Report, showProgress } from './suite.ts';

const TABLES = 4;
const SEATS = 8;
const SECONDS = 120;
const FRAME_MS = 16;
/** The clocks of the two players at one more table. */
const RATES = [0.5, 2];

interface Player {
  client: TableClient;
  platform: Platform;
  /** Each bounce off the paddle that it predicted. */
  bounces: string[];
  /** Its confirmed tick, less the ticks of real time, on each frame. */
  drift: number[];
}

/** Plays versus games through a poor line, and holds each predicted bounce against the stored replay. */
export function netcodeSuite(): Promise<Report> {
  return withLanternfall(measure);
}

async function measure(server: Lanternfall): Promise<Report> {
  const line = await startPoorLine(Number(new URL(server.url).port));
  try {
    showProgress(`netcode: playing for ${SECONDS} s…`);
    const clocks = [RATES, ...Array<number[]>(TABLES).fill(Array<number>(SEATS).fill(1))];
    const [offPace, ...tables] = await Promise.all(clocks.map((rates) => playTable(line.url, rates)));
    const checked = await Promise.all(tables.map(checkBounces));
    const predicted = tables.flat().flatMap(({ bounces }) => bounces).length;
    const denied = checked.reduce((sum, table) => sum + table.denied, 0);
    const replayBytes = Math.round(Math.max(...checked.map((table) => table.bytes)) / SEATS);
    const [halfSpeed, doubleSpeed] = offPace.map(gameSpeed);
    return {
      title: `${TABLES * SEATS} players at ${LINE.delayMs} ± ${LINE.jitterMs} ms each way, with a ${LINE.stallMs} ms stall every ${LINE.stallEveryMs} ms`,
      table: {
        'bounces predicted': { measured: predicted, target: '1000 or more' },
        'denied or changed': { measured: denied, target: '0' },
        'game speed, client at 0.5×': { measured: halfSpeed, target: '1.00' },
        'game speed, client at 2×': { measured: doubleSpeed, target: '1.00' },
        'replay bytes a player': { measured: replayBytes, target: 'under 30000' },
      },
      results: { predicted, denied, halfSpeed, doubleSpeed, replayBytes },
    };
  } finally {
    line.close();
  }
}

async function playTable(url: string, rates: number[]): Promise<Player[]> {
  const platforms = rates.map((rate) => ({
    ...visitor(url),
    now: () => rate * performance.now(),
  }));
  for (const { api } of platforms) api.token = orThrow(await api.createGuest({ bot: true })).token;
  const request = { mode: 'bricks-versus', options: { seconds: SECONDS }, seats: rates.length };
  const { seatLink } = orThrow(await platforms[0].api.createTable(request));
  return Promise.all(platforms.map((platform, index) => play(platform, seatLink, FRAME_MS / rates[index])));
}

async function play(platform: Platform, link: string, frameMs: number): Promise<Player> {
  const client = new TableClient(platform, link, { commitments: new Map(), onChange: () => undefined });
  const player: Player = { client, platform, bounces: [], drift: [] };
  const pilot = makePilot('medium', new Random(crypto.randomUUID(), 'bot'));
  const frames = setInterval(() => {
    const { predictor, seat, connection } = client;
    predictor?.advance(
      (field) => pilot(field as Run),
      (field) => player.bounces.push(...bouncesOf(field as Run)),
    );
    const tick = predictor && (connection.state!.view as BricksView).seats[seat!].tick;
    if (tick) player.drift.push(tick - ticksIn(performance.now()));
  }, frameMs);
  try {
    orThrow(await until(() => client.verdict, 2000 * SECONDS));
    return player;
  } finally {
    clearInterval(frames);
    client.connection.close();
  }
}

function bouncesOf({ events, tick, x, vx }: Run): string[] {
  return events.filter(({ type }) => type === 'paddle').map(() => `${tick} ${x} ${vx}`);
}

async function checkBounces(players: Player[]): Promise<{ denied: number; bytes: number }> {
  const [{ client, platform }] = players;
  const text = orThrow(await platform.api.replayText(client.connection.state!.matchId));
  const replay = orThrow(parseReplay(text));
  const match = new Match(orThrow(setupOf(replay)));
  const stored = players.map(() => new Set<string>());
  for (const entry of replay.inputs.filter((entry) => 'input' in entry)) {
    for (const input of entry.input as string) {
      orThrow(match.apply({ ...entry, input }));
      for (const bounce of bouncesOf(match.field(entry.seat) as Run)) stored[entry.seat].add(bounce);
    }
  }
  const denied = players.flatMap(({ client, bounces }) =>
    bounces.filter((bounce) => !stored[client.seat!].has(bounce)),
  );
  return { denied: denied.length, bytes: text.length };
}

/** Ticks played for each tick of real time, over the middle four fifths of the game. */
function gameSpeed({ drift }: Player): number {
  const [first, last] = [0.1, 0.9].map((share) => drift[Math.floor(share * drift.length)]);
  return Number((1 + (last - first) / ticksIn(800 * SECONDS)).toFixed(3));
}
