// All that one address does in the abuse suite. It has no operator's token, so every limit applies to it.
import { setTimeout as delay } from 'node:timers/promises';
import { send } from '../server/cli/bots/platform.ts';
import { orThrow } from '../server/cli/game-flags.ts';
import { newLink, newSecret } from '../server/platform/ids.ts';
import type { Skill } from '../shared/game/mode.ts';
import { Refusal } from '../shared/game/refusal.ts';
import { findMode } from '../shared/modes/registry.ts';
import type { TableRequest } from '../shared/protocol/hosting.ts';
import type { Links } from '../shared/protocol/messages.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import { defineSchemas } from '../shared/protocol/projection.ts';
import { serveCalls } from './child.ts';
import { dial, LightClient } from './light-client.ts';

const HEADERS = { 'x-forwarded-for': '192.0.2.1' };
const BRICKS = defineSchemas(orThrow(findMode('bricks-versus')));
const RACE = defineSchemas(orThrow(findMode('race')));
/** No run goes on for longer, even if the suite never stops it. */
const MOST_MS = 15 * 60_000;

let url = '';
let endAt = 0;
const refusals = new Set<string>();

const bots = (count: number): Skill[] => Array<Skill>(count).fill('hard');

function apiFor(token?: string): PlayersApi {
  return new PlayersApi(
    new URL(url),
    (to, init) => send(to, { ...init, headers: { ...init.headers, ...HEADERS } }),
    token,
  );
}

/** Notes a refusal, and ends the step that met it. */
function must<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal)
    refusals.add(answer.message.replace(/ Try again.*/, '').replace(/.*"message":"/, ''));
  return orThrow(answer);
}

async function newGuest(): Promise<PlayersApi> {
  return apiFor(must(await apiFor().createGuest()).token);
}

/** Has `workers` repeat the step until the run ends. After a refusal each waits a moment, and tries again. */
function repeat(workers: number, step: () => Promise<unknown>, restMs = 0): void {
  const work = async (): Promise<void> => {
    while (performance.now() < endAt)
      await step().then(
        () => delay(restMs),
        () => delay(50),
      );
  };
  for (let count = 0; count < workers; count++) void work();
}

async function sit(api: PlayersApi, { seatLink }: Links, schemas = BRICKS): Promise<LightClient> {
  const client = new LightClient(
    url,
    must(await api.join(seatLink)).reservation,
    new schemas.Table(),
    HEADERS,
  );
  await client.sees(() => client.state.mode);
  return client;
}

async function ready(client: LightClient): Promise<void> {
  await client
    .request('ready', { game: client.state.game + 1, contribution: newSecret() })
    .catch((error: Error) => must(new Refusal('not ready', error.message)));
}

/** A match that has begun, between this many new guests and the request's bots. */
async function begin(
  people: number,
  request: TableRequest,
): Promise<{ clients: LightClient[]; links: Links }> {
  const guests = await Promise.all(Array.from({ length: people }, newGuest));
  const seats = people + (request.bots?.length ?? 0);
  const links = must(await guests[0].createTable({ ...request, seats }));
  const clients = await Promise.all(
    guests.map((api) => sit(api, links, request.mode === 'race' ? RACE : BRICKS)),
  );
  await Promise.all(clients.map(ready));
  return { clients, links };
}

/** Sends intents as a browser does, 25 times a second, just ahead of the field. */
function steer(client: LightClient): void {
  const timer = setInterval(() => {
    const field = client.state.view?.seats[0] as { tick: number } | undefined;
    if (performance.now() > endAt) clearInterval(timer);
    else if (field)
      client.send('input', {
        tick: field.tick + 1,
        intents: Array.from({ length: 12 }, () => 720 * Math.random()),
      });
  }, 40);
}

async function tournament(
  mode: string,
  options: Record<string, unknown>,
): Promise<{ api: PlayersApi; id: string; joinKey: string }> {
  const api = await newGuest();
  const request = {
    name: 'Cup',
    format: 'swiss',
    mode,
    options,
    rounds: 15,
    bestOf: 9,
    breakSeconds: 0,
  } as const;
  return { api, ...must(await api.createTournament(request)) };
}

const LONG_BRICKS = { mode: 'bricks-versus', options: { seconds: 300 } };

export const SCENARIOS = {
  'tournaments of bots'(): void {
    repeat(1, async () => {
      const { api, id } = await tournament('bricks-versus', { seconds: 5 });
      must(await api.tournamentOrder(id, { action: 'addBots', skill: 'hard', count: 40 }));
      must(await api.tournamentOrder(id, { action: 'start', round: 1 }));
    });
  },

  'games left running'(): void {
    for (const people of [1, 2])
      repeat(2, async () => {
        const { clients } = await begin(people, { ...LONG_BRICKS, bots: bots(8 - people) });
        for (const client of clients) client.close();
      });
  },

  'brick games against seven bots'(): void {
    repeat(2, async () => steer((await begin(1, { ...LONG_BRICKS, bots: bots(7) })).clients[0]));
  },

  'races against seven bots'(): void {
    repeat(2, () => begin(1, { mode: 'race', options: { seconds: 600 }, bots: bots(7) }));
  },

  'resigning and rematching'(): void {
    repeat(8, async () => {
      const {
        clients: [client],
        links,
      } = await begin(1, { mode: 'bricks-versus', bots: bots(1), delaySeconds: 120 });
      try {
        for (;;) await client.request('resign').then(() => ready(client));
      } finally {
        client.close();
        await apiFor().join(links.watchLink);
      }
    });
  },

  'unused reservations'(watchLink: string): void {
    const guest = newGuest();
    repeat(100, async () => must(await apiFor().join(watchLink)));
    repeat(100, async () => must(await (await guest).joinQueue('duel')));
  },

  'idle spectators'(watchLink: string): void {
    repeat(8, async () =>
      dial(url, must(await apiFor().join(watchLink)).reservation, () => undefined, HEADERS).on(
        'error',
        () => undefined,
      ),
    );
  },

  'wrong passwords'(): void {
    repeat(200, async () => must(await apiFor().signIn(newLink(), 'not the password')));
  },

  'orders to a full tournament'(): void {
    const made = tournament('duel', {});
    repeat(16, async () => {
      const [{ id, joinKey }, api] = [await made, await newGuest()];
      if ((await api.tournamentOrder(id, { action: 'join', key: joinKey })) instanceof Refusal)
        for (;;)
          await Promise.all([api.tournamentOrder(id, { action: 'checkIn' }), api.tournament(id).then(must)]);
    });
  },

  'a flood of messages'(): void {
    repeat(4, async () => {
      const api = await newGuest();
      const client = await sit(api, must(await api.createTable({ mode: 'bricks-versus' })));
      const timer = setInterval(() => {
        if (performance.now() > endAt || client.socket.readyState !== client.socket.OPEN)
          clearInterval(timer);
        else for (let count = 0; count < 10; count++) client.send('input', {});
      }, 100);
    });
  },

  /** This is no abuse, and must meet no limit. */
  'a hundred pupils'(): void {
    repeat(100, async () => {
      const api = await newGuest();
      const registered = api.register(newLink(), 'paper lanterns').then(must);
      const request = { mode: 'bricks-versus', options: { seconds: 30 }, bots: bots(3) };
      const client = await sit(api, must(await api.createTable(request)));
      steer(client);
      while (performance.now() < endAt) {
        await ready(client);
        await client.sees(() => client.state.result || client.state.paused === 'busy');
        must(
          client.state.result
            ? await api.replayText(client.state.matchId)
            : new Refusal('busy', 'The game had to wait.'),
        );
      }
      await registered;
    });
  },
};

export type VisitorCalls = {
  start(address: string, scenario: keyof typeof SCENARIOS, watchLink: string): void;
  /** The limits that it met. */
  stop(): string[];
};

if (import.meta.main)
  serveCalls({
    start(address, scenario, watchLink) {
      url = address;
      endAt = performance.now() + MOST_MS;
      SCENARIOS[scenario](watchLink);
    },
    stop() {
      endAt = 0;
      return [...refusals];
    },
  } satisfies VisitorCalls);
