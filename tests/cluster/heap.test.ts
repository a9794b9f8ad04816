import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { orThrow } from '../../server/cli/game-flags.ts';
import { isLive } from '../../shared/protocol/state.ts';
import { inCluster, OPERATOR_TOKEN } from '../support/cluster.ts';
import { useFolders } from '../support/folders.ts';
import { Player } from '../support/players.ts';
import { ServerProcess } from '../support/process.ts';
import { until } from '../support/until.ts';

const MATCHES = Number(process.env.LANTERNFALL_MATCHES ?? 6000);
/** Enough matches to fill every fixed-size cache. */
const WARM_UP = 1500;
const AT_ONCE = 50;
/** The heap may grow by 100 bytes a match. One leaked room would take about 100 kB. */
const SLACK_BYTES = 100 * MATCHES;
const TIMEOUT_MS = 900_000;

const PROBED = {
  NODE_OPTIONS: `--expose-gc --import ${pathToFileURL('tests/support/heap-probe.js')}`,
  LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN,
};

async function heapOf({ child }) {
  child.kill('SIGUSR2');
  return Number(await once(child.stdout.resume(), 'data'));
}

/** A new guest plays a bot and resigns. One game in five is listed and watched, and one in ten is of bricks. */
async function comeAndGo(url, index) {
  const platform = nodePlatform(new URL(url), OPERATOR_TOKEN);
  platform.api.token = orThrow(await platform.api.createGuest()).token;
  const watched = index % 5 === 0;
  const request = { mode: index % 10 === 3 ? 'bricks-versus' : 'duel', bots: ['easy'], listed: watched };
  const { seatLink, watchLink } = orThrow(await platform.api.createTable(request));
  const tabs = (watched ? [seatLink, watchLink] : [seatLink]).map((link) => new Player(platform, link));
  await until(() => tabs.every(({ state }) => state && isLive(state)));
  orThrow(await tabs[0].resign());
  await until(() => tabs.every(({ result }) => result));
  for (const tab of tabs) tab.connection.close();
}

async function expectNoGrowth(url, servers) {
  const play = async (count) => {
    let started = 0;
    const lane = async () => {
      while (started < count) await comeAndGo(url, started++);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
  };
  const settled = async (server) => {
    const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };
    const metrics = async () => (await fetch(`${server.url}/metrics`, { headers })).text();
    expect(await metrics()).toMatch(/^lanternfall_rooms/m);
    await until(async () => !/^lanternfall_rooms\S* [1-9]/m.test(await metrics()), 60_000);
    return heapOf(server);
  };

  await play(WARM_UP);
  const baselines = await Promise.all(servers.map(settled));
  await play(MATCHES);
  for (const [index, server] of servers.entries()) {
    let growth;
    // Sockets and requests can outlast their rooms by a few seconds, so a large heap is measured again.
    const isBack = async () => (growth = (await settled(server)) - baselines[index]) < SLACK_BYTES;
    await until(isBack).catch(() => undefined);
    expect(growth).toBeLessThan(SLACK_BYTES);
  }
}

describe('without Redis', () => {
  const newFolder = useFolders();
  test(
    `the heap is back at its baseline after ${MATCHES} matches`,
    async () => {
      const server = new ServerProcess({ data: newFolder() }, PROBED);
      await server.start();
      await expectNoGrowth(server.url, [server]).finally(() => server.kill());
    },
    TIMEOUT_MS,
  );
});

inCluster('with Redis', { env: PROBED }, (cluster) => {
  test(
    `each heap is back at its baseline after ${MATCHES} matches, and Redis lists no room`,
    async () => {
      await expectNoGrowth(cluster.url, cluster.games);
      expect(await cluster.askRedis('exists', 'roomcaches', 'lobby')).toBe(0);
      expect(await cluster.askRedis('pubsub', 'channels', 'watchers:*')).toEqual([]);
    },
    TIMEOUT_MS,
  );
});
