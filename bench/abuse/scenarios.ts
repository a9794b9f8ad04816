// What the abusive address does in each scenario. It sends no operator token, so every limit applies to it.
import { setTimeout as delay } from 'node:timers/promises';
import { orThrow } from '../../server/cli/game-flags.ts';
import { newLink } from '../../server/platform/ids.ts';
import type { Skill } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { TableRequest } from '../../shared/protocol/hosting.ts';
import type { Links } from '../../shared/protocol/messages.ts';
import type { PlayersApi } from '../../shared/protocol/players-api.ts';
import { defineSchemas } from '../../shared/protocol/projection.ts';
import { serveCalls } from '../harness/child.ts';
import { dial, LightClient } from '../harness/light-client.ts';
import { apiWith } from '../harness/players.ts';

/** The server trusts one proxy, so it takes this header for the client's address. All traffic is on loopback. */
const HEADERS = { 'x-forwarded-for': '192.0.2.1' };
const BRICKS = defineSchemas(orThrow(findMode('bricks-versus')));
const RACE = defineSchemas(orThrow(findMode('race')));
/** A scenario ends after this long, even if the suite never stops it. */
const MOST_MS = 15 * 60_000;

let url = '';
let endAt = 0;
const refusals = new Set<string>();

const bots = (count: number): Skill[] => Array<Skill>(count).fill('hard');

function apiFor(token?: string): PlayersApi {
  return apiWith(url, HEADERS, token);
}

/** Records a refusal and throws it, which ends the current step. */
function must<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal)
    refusals.add(answer.message.replace(/ Try again.*/, '').replace(/.*"message":"/, ''));
  return orThrow(answer);
}

async function newGuest(): Promise<PlayersApi> {
  return apiFor(must(await apiFor().createGuest()).token);
}

/** Repeats the step in `workers` parallel loops until the run ends. A refused step is retried after a pause. */
function repeat(workers: number, step: () => Promise<unknown>): void {
  const work = async (): Promise<void> => {
    while (performance.now() < endAt)
      await step().then(
        () => delay(0),
        () => delay(50),
      );
  };
  for (let count = 0; count < workers; count++) void work();
}

async function sit(api: PlayersApi, { seatLink }: Links, schemas = BRICKS): Promise<LightClient> {
  return LightClient.join(url, must(await api.join(seatLink)).reservation, new schemas.Table(), HEADERS);
}

async function ready(client: LightClient): Promise<void> {
  await client.ready().catch((error: Error) => must(new Refusal('not ready', error.message)));
}

/** Starts a match between `people` new guests and the request's bots. */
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

/** Sends paddle positions 25 times a second, as a browser does, starting at the field's next tick. */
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

  /** This is ordinary use from behind one router, so it must not reach any limit. */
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

export type ScenarioCalls = {
  start(address: string, scenario: keyof typeof SCENARIOS, watchLink: string): void;
  /** Ends the scenario, and returns the distinct messages of the refusals that it received. */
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
  } satisfies ScenarioCalls);
