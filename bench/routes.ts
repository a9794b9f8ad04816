import { ok } from 'node:assert';
import { orThrow } from '../server/cli/game-flags.ts';
import { newSecret } from '../server/ids.ts';
import type { Refusal } from '../shared/game/refusal.ts';
import { Connection, type Platform } from '../shared/protocol/connection.ts';
import { QueueClient } from '../shared/protocol/queue-client.ts';
import { until } from '../tests/support/until.ts';
import { guest, openMany, visitor } from './players.ts';
import { download, timeSteps, timeFiles, timeTournaments } from './routes-http.ts';
import { type Stored, storeMatches } from './routes-store.ts';
import { RouteTimer, SIZES, withCallers } from './routes-timer.ts';
import { withLanternfall } from './servers.ts';
import { type Options, type Report, scaled, showProgress } from './suite.ts';

const SAMPLES = 30;
const ACCOUNT_SAMPLES = 2;
const QUEUED_PLAYERS = 20;

/** Times what `listings` leaves out, as a client calls it: the other routes, and each way into a room. */
export async function routesSuite({ scale }: Options): Promise<Report> {
  const samples = scaled(SAMPLES, scale);
  const timer = new RouteTimer();
  const stored = new Map<string, Stored[]>();
  showProgress('routes: storing long matches…');
  await withLanternfall(
    async ({ url }) => {
      showProgress('routes: timing…');
      await withCallers(samples, (size) => timeVisit(url, new RouteTimer(), size));
      // These come first, because a match whose players stay away is abandoned after two minutes.
      for (const [mode, lengths] of stored)
        for (const match of lengths) await timeMatch(url, timer, mode, match);
      await withCallers(samples, (size) => timeVisit(url, timer, size));
      await timeFiles(url, timer, samples);
      await withCallers(scaled(ACCOUNT_SAMPLES, scale), (size) => timeSteps(url, timer, size));
      for (const factor of SIZES) await timeQueue(url, timer, factor * QUEUED_PLAYERS);
      await timeTournaments(url, timer, samples);
    },
    async (data) => {
      for (const [mode, lengths] of await storeMatches(data)) stored.set(mode, lengths);
    },
  );
  const table = timer.table();
  return {
    title: 'median ms of each call, on a usual input and on one ten times the size',
    table,
    results: { routes: table },
  };
}

function joinTable(platform: Platform, link: string): Promise<Connection> {
  return new Promise((resolve, reject) => {
    const connection = new Connection(platform, link, () => {
      if (connection.status === 'online') return resolve(connection);
      if (connection.status !== 'closed') connection.close(connection.problem);
      reject(new Error(`A join failed. ${connection.problem?.message ?? ''}`));
    });
  });
}

/** A newcomer opens a table, sits down, starts a game and resigns it. */
async function timeVisit(url: string, timer: RouteTimer, size: string): Promise<void> {
  const platform = visitor(url);
  const { api } = platform;
  const time = <T>(route: string, call: () => Promise<T | Refusal>): Promise<T> =>
    timer.time(route, size, call);

  api.token = (await time('POST /guests', () => api.createGuest())).token;
  await time('GET /me', () => api.me());
  await time('PATCH /me', () => api.rename('Visitor'));
  const { seatLink } = await time('POST /tables', () => api.createTable({ mode: 'duel', bots: ['easy'] }));
  const client = await time('join a new table, until its state', () => joinTable(platform, seatLink));
  await time('ready, until the match', () => client.request('ready', { game: 1, contribution: newSecret() }));
  const { invitation } = await time('POST /links/:link/join', () => api.join(seatLink));
  await time('GET /codes/:code', () => api.resolveCode(invitation!.code));
  const second = await time('join again, until the state', () => joinTable(platform, seatLink));
  const { key } = await time('POST /me/overlay', () => api.overlayKey());
  await time('GET /overlays/:key', () => api.follow(key));
  await time('resign, until the result', () => client.request('resign'));
  await time('GET /matches/:id/ratings', () => api.ratingChanges(client.state!.matchId));
  await time('GET /high-scores/:mode', () => api.highScores('bricks-solo'));
  client.close();
  second.close();
}

/** A table's first spectator waits while the match is rebuilt from its log, and the next does not. */
async function timeMatch(url: string, timer: RouteTimer, mode: string, stored: Stored): Promise<void> {
  const platform = visitor(url);
  const size = `${stored.entries} entries`;
  for (const link of stored.watchLinks) {
    const watch = (): Promise<Connection> => joinTable(platform, link);
    const first = await timer.time(`first spectator: ${mode}`, size, watch);
    const next = await timer.time(`next spectator: ${mode}`, size, watch);
    ok(
      first.state!.seq === stored.entries,
      `A spectator saw entry ${first.state!.seq} of ${stored.entries}.`,
    );
    first.close();
    next.close();
    await timer.time(`replay: ${mode}`, size, () => download(platform.api.replayUrl(stored.finishedId).href));
  }
}

/** All join at once, and confirm as soon as they are paired. The queue pairs once a second. */
async function timeQueue(url: string, timer: RouteTimer, count: number): Promise<void> {
  const platforms = await openMany(count, () => guest(url));
  const queue = async (platform: (typeof platforms)[number]): Promise<void> => {
    const client = new QueueClient(platform, 'duel', () => {
      if (client.status?.phase === 'paired' && !client.status.confirmed) client.confirm();
    });
    try {
      await until(() => orThrow(client.problem) ?? client.status?.phase === 'seated');
    } finally {
      client.close();
    }
  };
  await Promise.all(
    platforms.map((platform) => timer.time('queue, until seated', `${count} players`, () => queue(platform))),
  );
}
