import type { Room } from '@colyseus/sdk';
import { orThrow } from '../server/cli/game-flags.ts';
import { newSecret } from '../server/ids.ts';
import { nodePlatform } from '../server/online/platform.ts';
import { send } from '../server/online/send.ts';
import { MatchClock } from '../shared/game/clock.ts';
import type { View } from '../shared/game/mode.ts';
import type { Platform } from '../shared/protocol/connection.ts';
import type { TableRequest } from '../shared/protocol/hosting.ts';
import { type Links, OPERATOR_HEADER, type Reply } from '../shared/protocol/messages.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import { clockRuns, type TableState } from '../shared/protocol/state.ts';
import { OPERATOR_TOKEN } from './servers.ts';

const OPENED_AT_ONCE = 50;

type Visitor = Platform & { api: PlayersApi };

export function visitor(url: string): Visitor {
  const platform = nodePlatform(new URL(url));
  const api = new PlayersApi(platform.api.base, (address, init) => {
    // Node gives the body of a DELETE no length by itself.
    const extra = {
      [OPERATOR_HEADER]: OPERATOR_TOKEN,
      'content-length': `${Buffer.byteLength(init.body ?? '')}`,
    };
    return send(address, { ...init, headers: { ...init.headers, ...extra } });
  });
  return { ...platform, api };
}

export async function guest(url: string): Promise<Visitor> {
  const platform = visitor(url);
  platform.api.token = orThrow(await platform.api.createGuest()).token;
  return platform;
}

/** Makes them a few at a time, so that no reservation runs out while it waits. */
export async function openMany<T>(count: number, open: (index: number) => Promise<T>): Promise<T[]> {
  const opened: T[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) opened[index] = await open(index);
  };
  await Promise.all(Array.from({ length: OPENED_AT_ONCE }, work));
  return opened;
}

/** The real client's frames at less cost: it reads the SDK's state in place, checks no replay and never rejoins. */
export class LightClient<V extends View = View> {
  private waiter: { holds: () => unknown; resolve: () => void; reject: (error: Error) => void } | undefined;

  private constructor(readonly room: Room) {
    room.reconnection.enabled = false;
    room.onMessage('chat', () => undefined);
    room.onStateChange(() => {
      if (!this.waiter?.holds()) return;
      this.waiter.resolve();
      this.waiter = undefined;
    });
    room.onLeave((code) => this.waiter?.reject(new Error(`A client was dropped, with code ${code}.`)));
  }

  /** Resolves once it has the whole state. */
  static async join<V extends View>({ api, sdk }: Platform, link: string): Promise<LightClient<V>> {
    const { reservation } = orThrow(await api.join(link));
    const client = new LightClient<V>(await sdk.consumeSeatReservation(reservation));
    await client.sees(() => client.state.mode);
    return client;
  }

  get state(): Required<TableState<V>> {
    return this.room.state as Required<TableState<V>>;
  }

  /** Waits for a state, one at a time. */
  sees(holds: () => unknown): Promise<void> {
    if (holds()) return Promise.resolve();
    return new Promise((resolve, reject) => (this.waiter = { holds, resolve, reject }));
  }

  async request(type: string, payload?: unknown): Promise<void> {
    const reply = await this.room.request<unknown, Reply>(type, payload);
    if (reply) throw new Error(`The server refused "${type}": ${reply.error.message}`);
  }

  close(): void {
    this.room.connection.close();
  }
}

export interface Started<V extends View> extends Links {
  /** By seat. */
  players: LightClient<V>[];
  clock: MatchClock;
}

/** Starts matches between two new guests each. Their countdowns may still be running. */
export function startMatches<V extends View>(
  url: string,
  count: number,
  request: TableRequest,
): Promise<Started<V>[]> {
  // One SDK builds the schema's classes once for all, which keeps the decoder fast.
  const { sdk } = visitor(url);
  return openMany(count, async () => {
    const guests = await Promise.all([guest(url), guest(url)]);
    const links = orThrow(await guests[0].api.createTable(request));
    const players: LightClient<V>[] = [];
    for (const platform of guests)
      players.push(await LightClient.join<V>({ ...platform, sdk }, links.seatLink));
    await Promise.all(
      players.map(async (player) => {
        await player.request('ready', { game: 1, contribution: newSecret() });
        await player.sees(() => clockRuns(player.state));
      }),
    );
    const clock = new MatchClock(() => performance.now());
    clock.follow(players[0].state, true);
    return { ...links, players, clock };
  });
}
