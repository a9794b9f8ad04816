import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as delay } from 'node:timers/promises';
import { nodePlatform, send } from '../../server/cli/bots/platform.ts';
import { orThrow } from '../../server/cli/game-flags.ts';
import { Connection } from '../../shared/protocol/connection.ts';
import { PlayersApi } from '../../shared/protocol/players-api.ts';
import { QueueClient } from '../../shared/protocol/queue-client.ts';
import { until } from '../../tests/support/until.ts';
import { withChild } from '../harness/child.ts';
import { disconnect, openDuels, playEvenly, playFlatOut } from '../harness/duels.ts';
import { type Lanternfall, withLanternfall } from '../harness/servers.ts';
import {
  atMost,
  latencies,
  type Options,
  type Report,
  rounded,
  scaled,
  showProgress,
} from '../harness/suite.ts';
import { type ScenarioCalls, SCENARIOS } from './scenarios.ts';

const OTHERS = { duels: 25, movesEach: 36 };
/** A scenario has two halves. The load builds up in the first, and CPU time is measured in the second. */
const HALF_SECONDS = 36;
/** The store's growth is steady only after the burst limit is used up and the games begun within it have ended. */
const STEADY_AFTER_SECONDS = 360;
const ACCOUNT = ['Bystander', 'paper lanterns'] as const;
const GOAL = { p99Ms: 100, mbAnHour: 300 };

type Scenario = keyof typeof SCENARIOS;
const ORDINARY_USE: Scenario = 'a hundred pupils';

interface Outcome {
  figures: Record<string, number>;
  refusals: string[];
}

/** One address loads the server in one way at a time, while other people play, sign in, queue and watch. */
export async function abuseSuite({ scale, only = '' }: Options): Promise<Report> {
  const chosen = Object.keys(SCENARIOS).filter((name) => name.includes(only)) as Scenario[];
  if (chosen.length === 0) throw new Error(`No scenario has "${only}" in its name.`);
  const figures: Report['figures'] = {};
  const refusals: Record<string, string[]> = {};
  for (const scenario of chosen) {
    showProgress(`abuse: ${scenario}…`);
    const outcome = await withLanternfall((server) => measure(server, scenario, scaled(HALF_SECONDS, scale)));
    figures[scenario] = { ...outcome.figures, limitsMet: outcome.refusals.length };
    refusals[scenario] = outcome.refusals;
  }
  const worst = (column: string): number => Math.max(...Object.values(figures).map((row) => row[column]));
  const goals = [atMost("worst p99 of other people's moves, in ms", worst('p99Ms'), GOAL.p99Ms)];
  if (scaled(HALF_SECONDS, scale) >= STEADY_AFTER_SECONDS)
    goals.push(atMost('worst growth of the store, in MB an hour', worst('thenMbAnHour'), GOAL.mbAnHour));
  if (chosen.includes(ORDINARY_USE))
    goals.push(atMost(`limits met by ${ORDINARY_USE}`, figures[ORDINARY_USE].limitsMet, 0));
  return {
    title: 'what one address costs the server and other people',
    figures,
    goals,
    details: { refusals },
  };
}

function measure(server: Lanternfall, scenario: Scenario, seconds: number): Promise<Outcome> {
  const { url, meter } = server;
  return withChild<ScenarioCalls, Outcome>(new URL('scenarios.ts', import.meta.url), async (abuser) => {
    const api = new PlayersApi(new URL(url), send);
    api.token = orThrow(await api.createGuest()).token;
    orThrow(await api.register(...ACCOUNT));
    const duels = await openDuels(url, OTHERS.duels);
    await playFlatOut(duels, 4);
    const play = (): Promise<number[]> =>
      playEvenly(duels, OTHERS.movesEach, (OTHERS.duels * OTHERS.movesEach) / seconds);

    const sizes = [storedMb(server)];
    await abuser('start', url, scenario, duels[0].watchLink);
    const first = await play();
    sizes.push(storedMb(server));
    const [second, waits] = await Promise.all([
      meter.cost(play),
      delay(1000).then(() => timeBystander(api, duels[0].watchLink)),
    ]);
    sizes.push(storedMb(server));
    const refusals = await abuser('stop');
    disconnect(duels);

    const figures = {
      p99Ms: latencies([...first, ...second.outcome]).p99Ms,
      serverLoad: rounded(second.serverLoad),
      firstHalfMb: rounded(sizes[1] - sizes[0]),
      thenMbAnHour: rounded(((sizes[2] - sizes[1]) / second.seconds) * 3600),
      ...waits,
    };
    return { figures, refusals };
  });
}

/** Times how long someone at another address takes to sign in, watch and queue. It throws if they cannot. */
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

/** The size of the database's pages in use, which is what a backup would hold. */
function storedMb({ location }: Lanternfall): number {
  using database = new DatabaseSync(join(location.data, 'lanternfall.db'), { readOnly: true });
  const pragma = (name: string): number => database.prepare(`pragma ${name}`).get()![name] as number;
  return ((pragma('page_count') - pragma('freelist_count')) * pragma('page_size')) / 1e6;
}
