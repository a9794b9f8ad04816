import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as delay } from 'node:timers/promises';
import { nodePlatform, send } from '../server/cli/bots/platform.ts';
import { orThrow } from '../server/cli/game-flags.ts';
import { Connection } from '../shared/protocol/connection.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import { QueueClient } from '../shared/protocol/queue-client.ts';
import { until } from '../tests/support/until.ts';
import { SCENARIOS, type VisitorCalls } from './abuse-visitor.ts';
import { withChild } from './child.ts';
import { openDuels, playEvenly, playFlatOut } from './duel-load.ts';
import { type Lanternfall, withLanternfall } from './servers.ts';
import { latencies, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const OTHERS = { duels: 25, movesEach: 36 };
/** The first spends the address's bursts, and the second shows the rate that it can keep up. */
const HALF_SECONDS = 36;
const ACCOUNT = ['Bystander', 'paper lanterns'] as const;

interface Measured {
  refusals: string[];
  [figure: string]: unknown;
}

/** One address does its worst, in one way at a time, while other people play, sign in, queue and watch. */
export async function abuseSuite({ scale, only = '' }: Options): Promise<Report> {
  const scenarios: Record<string, Measured> = {};
  const chosen = Object.keys(SCENARIOS).filter((name) => name.includes(only));
  for (const scenario of chosen as (keyof typeof SCENARIOS)[]) {
    showProgress(`abuse: ${scenario}…`);
    scenarios[scenario] = await withLanternfall((server) =>
      measure(server, scenario, scaled(HALF_SECONDS, scale)),
    );
  }
  return {
    title:
      "what one address costs the server and other people (targets: their moves' p99 under 100 ms, and 300 MB an hour)",
    table: Object.fromEntries(
      Object.entries(scenarios).map(([name, { refusals, ...figures }]) => [
        name,
        { ...figures, limitsMet: refusals.length },
      ]),
    ),
    results: { others: OTHERS, scenarios },
  };
}

function measure(server: Lanternfall, scenario: keyof typeof SCENARIOS, seconds: number): Promise<Measured> {
  const { url, meter } = server;
  return withChild<VisitorCalls, Measured>('abuse-visitor.ts', async (visitor) => {
    const api = new PlayersApi(new URL(url), send);
    api.token = orThrow(await api.createGuest()).token;
    orThrow(await api.register(...ACCOUNT));
    const duels = await openDuels(url, OTHERS.duels);
    await playFlatOut(duels, 4);
    const play = (): Promise<number[]> =>
      playEvenly(duels, OTHERS.movesEach, (OTHERS.duels * OTHERS.movesEach) / seconds);

    const sizes = [storedMb(server)];
    await visitor('start', url, scenario, duels[0].watchLink);
    const first = await play();
    sizes.push(storedMb(server));
    const [second, waits] = await Promise.all([
      meter.cost(play),
      delay(1000).then(() => timeBystander(api, duels[0].watchLink)),
    ]);
    sizes.push(storedMb(server));
    const refusals = await visitor('stop');
    for (const { players } of duels) for (const player of players) player.close();

    return {
      p99Ms: latencies([...first, ...second.outcome]).p99Ms,
      serverLoad: rounded(second.serverLoad),
      firstHalfMb: rounded(sizes[1] - sizes[0]),
      thenMbAnHour: rounded(((sizes[2] - sizes[1]) / second.seconds) * 3600),
      ...waits,
      refusals,
    };
  });
}

/** Throws unless someone at another address can sign in, watch and queue. */
async function timeBystander(api: PlayersApi, watchLink: string): Promise<Record<string, number>> {
  const platform = { ...nodePlatform(api.base), api };
  const time = async (act: () => Promise<unknown>): Promise<number> => {
    const began = performance.now();
    await act();
    return Math.round(performance.now() - began);
  };
  return {
    signInMs: await time(async () => orThrow(await api.signIn(...ACCOUNT))),
    watchMs: await time(async () => {
      const spectator = new Connection(platform, watchLink, () => undefined);
      await until(() => spectator.state).finally(() => spectator.close());
    }),
    queueMs: await time(async () => {
      const queue = new QueueClient(platform, 'duel', () => undefined);
      await until(() => queue.status).finally(() => queue.close());
    }),
  };
}

/** The pages in use, which is what a backup would hold. */
function storedMb({ location }: Lanternfall): number {
  using database = new DatabaseSync(join(location.data, 'lanternfall.db'), { readOnly: true });
  const pragma = (name: string): number => database.prepare(`pragma ${name}`).get()![name] as number;
  return ((pragma('page_count') - pragma('freelist_count')) * pragma('page_size')) / 1e6;
}
