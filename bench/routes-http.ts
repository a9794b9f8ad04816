import { ok } from 'node:assert';
import { readdirSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { orThrow } from '../server/cli/game-flags.ts';
import { newLink } from '../server/ids.ts';
import { guest, openMany, visitor } from './players.ts';
import { type RouteTimer, SIZES, withCallers } from './routes-timer.ts';
import { AS_OPERATOR } from './servers.ts';

const ASSETS = new URL('../dist/client/assets/', import.meta.url);
const TOURNAMENT_PLAYERS = 25;

/** Takes the whole body as a browser would be sent it, and does not unpack it. */
export function download(url: string): Promise<void> {
  const headers = { 'accept-encoding': 'gzip, deflate, br', ...AS_OPERATOR };
  return new Promise((resolve, reject) =>
    get(url, { headers }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}.`));
      response.on('end', resolve).on('error', reject).resume();
    }).on('error', reject),
  );
}

export async function timeFiles(url: string, timer: RouteTimer, samples: number): Promise<void> {
  for (const path of ['/healthz', '/metrics', '/', '/play/link'])
    await withCallers(samples, (size) => timer.time(`GET ${path}`, size, () => download(url + path)));

  const files = readdirSync(ASSETS).map((name) => ({ name, bytes: statSync(new URL(name, ASSETS)).size }));
  const scripts = files.filter(({ name }) => name.endsWith('.js')).sort((a, b) => b.bytes - a.bytes);
  const tenth = scripts.find(({ bytes }) => bytes <= scripts[0].bytes / 10)!;
  for (const { name, bytes } of [tenth, scripts[0]])
    for (let left = samples; left > 0; left--)
      await timer.time('GET /assets/:file', `${Math.round(bytes / 1000)} kB`, () =>
        download(`${url}/assets/${name}`),
      );
}

/** An account's whole life. Most steps hash a password, which is slow by design. */
export async function timeSteps(url: string, timer: RouteTimer, size: string): Promise<void> {
  const { api } = await guest(url);
  const [name, renamed, password, changed] = Array.from({ length: 4 }, newLink).map((text) =>
    text.slice(0, 16),
  );
  const signedIn = async (route: string, call: () => ReturnType<typeof api.signIn>): Promise<void> => {
    api.token = (await timer.time(route, size, call)).token;
  };
  await signedIn('POST /me/account', () => api.register(name, password));
  await timer.time('PATCH /me/account', size, () => api.renameAccount(renamed, password));
  await signedIn('PUT /me/password', () => api.changePassword(password, changed));
  await signedIn('POST /me/bot', () => api.becomeBot(changed));
  await timer.time('DELETE /me/sessions', size, () => api.signOutEverywhere());
  await signedIn('POST /sessions', () => api.signIn(renamed, changed));
  await timer.time('DELETE /me/account', size, () => api.deleteAccount(changed));
}

export async function timeTournaments(url: string, timer: RouteTimer, samples: number): Promise<void> {
  const { api } = await guest(url);
  const request = { name: 'Bench', format: 'swiss', mode: 'duel' } as const;
  await withCallers(samples, (size) =>
    timer.time('POST /tournaments', size, () => api.createTournament(request)),
  );

  for (const count of SIZES.map((factor) => factor * TOURNAMENT_PLAYERS)) {
    const size = `${count} players`;
    const { id, joinKey } = orThrow(await api.createTournament(request));
    const players = await openMany(count, () => guest(url));
    for (const order of [{ action: 'join', key: joinKey }, { action: 'checkIn' }] as const)
      for (const player of players)
        await timer.time(`tournament order: ${order.action}`, size, () =>
          player.api.tournamentOrder(id, order),
        );
    await timer.time('tournament order: start', size, () =>
      api.tournamentOrder(id, { action: 'start', round: 1 }),
    );

    const address = `${url}/api/tournaments/${id}`;
    for (let sample = 0; sample < samples; sample++) {
      // An order discards the cached bulletin.
      await timer.time('tournament order: pause', size, () =>
        api.tournamentOrder(id, { action: 'pause', on: sample % 2 === 0 }),
      );
      await timer.time('GET /tournaments/:id, changed', size, () => download(address));
      await timer.time('GET /tournaments/:id', size, () => download(address));
      await timer.time('GET /tournaments/:id/standings.csv', size, () =>
        download(`${address}/standings.csv`),
      );
      await timer.time('GET /tournaments/:id/invitation', size, () => api.tournamentInvitation(id));
      await timer.time('GET /tournaments/:id/seat', size, () => players[0].api.tournamentSeat(id));
    }
    ok(orThrow(await visitor(url).api.tournament(id)).rounds.length > 0, 'The tournament has no round.');
  }
}
