import { ok } from 'node:assert';
import { orThrow } from '../server/cli/game-flags.ts';
import { Api } from '../shared/protocol/api.ts';
import type { TableRequest } from '../shared/protocol/hosting.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';
import { fillStore, MATCHES, PLAYERS } from './listings-store.ts';
import { guest } from './players.ts';
import { type Lanternfall, withLanternfall } from './servers.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const REQUESTS = 100;
const OPEN_ROOMS = 50;

/** Times each list over HTTP, from a real server with a large store. */
export function listingsSuite(): Promise<Report> {
  return withLanternfall(measure);
}

async function measure(server: Lanternfall): Promise<Report> {
  const tabs: TableClient[] = [];
  try {
    const base = new URL(server.url);
    const { id, token } = orThrow(await new Api(base, fetch).createGuest());
    await server.kill('SIGTERM');
    showProgress(`listings: storing ${MATCHES} matches…`);
    await fillStore(server.location.data, id);
    await server.start();
    for (let count = 0; count < OPEN_ROOMS; count++)
      tabs.push(await openRoom(base, { hosted: true }), await openRoom(base, { bots: ['easy'] }));
    await until(() => tabs.every(({ connection }) => connection.state));

    const [own, stranger] = [new PlayersApi(base, fetch, token), new PlayersApi(base, fetch)];
    const middle = String(MATCHES / 2).padStart(23, '0');
    const table = {
      rooms: await time(async () => orThrow(await stranger.rooms()).rooms),
      'live matches': await time(async () => orThrow(await stranger.matches('live')).matches),
      'finished matches': await time(async () => orThrow(await stranger.matches('finished')).matches),
      'finished, far back': await time(
        async () => orThrow(await stranger.matches('finished', middle)).matches,
      ),
      tv: await time(async () => [orThrow(await stranger.tv()).watchLink].filter(Boolean)),
      leaderboard: await time(async () => orThrow(await stranger.leaderboard('duel')).leaders),
      profile: await time(async () => orThrow(await stranger.profile(id)).ratings),
      'own history': await time(async () => orThrow(await own.history(id)).matches),
      'history, far back': await time(async () => orThrow(await stranger.history(id, middle)).matches),
      progress: await time(async () => orThrow(await own.progress('campaign')).stages),
    };
    return {
      title: `one request at a time, with ${PLAYERS} players and ${MATCHES} matches in SQLite`,
      table,
      results: { players: PLAYERS, matches: MATCHES, routes: table },
    };
  } finally {
    for (const { connection } of tabs) connection.close();
  }
}

async function openRoom(base: URL, request: Partial<TableRequest>): Promise<TableClient> {
  const platform = await guest(base.href);
  const { seatLink } = orThrow(await platform.api.createTable({ mode: 'duel', listed: true, ...request }));
  return new TableClient(platform, seatLink, { commitments: new Map(), onChange: () => undefined });
}

async function time(list: () => Promise<unknown[]>): Promise<object> {
  const times: number[] = [];
  let rows = 0;
  while (times.length < REQUESTS) {
    const start = performance.now();
    rows = (await list()).length;
    times.push(performance.now() - start);
    ok(rows > 0, `A list came back empty: ${list.toString()}`);
  }
  return { rows, medianMs: rounded(median(times)), slowestMs: rounded(Math.max(...times)) };
}
