import { orThrow } from '../../server/cli/game-flags.ts';
import { newLink } from '../../server/platform/ids.ts';
import { PlayersApi } from '../../shared/protocol/players-api.ts';
import { QueueClient } from '../../shared/protocol/queue-client.ts';
import { Visitors } from './players.ts';
import { TestServer } from './server.ts';
import { until } from './until.ts';

export const PASSWORD = 'paper lanterns';

/** Visitors who can also register accounts and join queues. Each has its own address in `X-Forwarded-For`. */
export class Members extends Visitors {
  queues = [];
  addresses = 0;

  platform(token) {
    const platform = super.platform(token);
    const address = `192.0.${this.addresses >> 8}.${this.addresses++ % 256}`;
    const send = (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, 'x-forwarded-for': address } });
    return { ...platform, api: new PlayersApi(platform.api.base, send, token) };
  }

  /** A platform, with the identity of a new guest. */
  async person() {
    const guest = orThrow(await this.platform().api.createGuest());
    return { ...guest, ...this.platform(guest.token) };
  }

  async account(name = newLink()) {
    const guest = await this.person();
    return { ...guest, ...orThrow(await guest.api.register(name, PASSWORD)) };
  }

  /** Resolves once the queue has answered. */
  async queue(platform, mode = 'duel') {
    const client = new QueueClient(platform, mode, () => undefined);
    this.queues.push(client);
    await until(() => client.status ?? client.problem);
    return client;
  }

  async paired(people, mode) {
    const queues = await Promise.all(people.map((person) => this.queue(person, mode)));
    await until(() => queues.every(({ status }) => status?.phase === 'paired'));
    return queues;
  }

  /** The link of the table that the queue gives these two. */
  async seated(people, mode) {
    const queues = await this.paired(people, mode);
    for (const queue of queues) queue.confirm();
    await until(() => queues.every(({ status }) => status?.phase === 'seated'));
    return queues[0].status.seatLink;
  }

  /** Starts a rated game between these people, and returns their tabs. */
  async ratedGame(people, mode) {
    const link = await this.seated(people, mode);
    const tabs = await Promise.all(people.map((person) => this.open(link, person)));
    await until(() => tabs.every((tab) => tab.playing));
    return tabs;
  }

  leave() {
    super.leave();
    for (const queue of this.queues.splice(0)) queue.close();
  }
}

/** A server for the enclosing suite, on the store that `newLocation` makes. */
export function useMembers(newLocation, waits) {
  const server = new TestServer({}, { queueCycleMs: 20, ...waits });
  const members = new Members(server);
  const timing = { ...server.timing };
  beforeAll(async () => {
    server.settings = { ...(await newLocation()), trustedProxies: 1 };
    await server.start();
  });
  afterEach(() => {
    members.leave();
    Object.assign(server.timing, timing);
    expect(server.errors.splice(0)).toEqual([]);
  });
  afterAll(() => server.stop());
  return { server, members };
}
