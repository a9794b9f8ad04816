import pLimit from 'p-limit';
import { nodePlatform, send } from '../../server/cli/bots/platform.ts';
import { orThrow } from '../../server/cli/game-flags.ts';
import { MatchClock } from '../../shared/game/clock.ts';
import type { View } from '../../shared/game/mode.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { Platform } from '../../shared/protocol/connection.ts';
import type { TableRequest } from '../../shared/protocol/hosting.ts';
import type { Links } from '../../shared/protocol/messages.ts';
import { PlayersApi } from '../../shared/protocol/players-api.ts';
import { defineSchemas } from '../../shared/protocol/projection.ts';
import { clockRuns } from '../../shared/protocol/state.ts';
import { until } from '../../tests/support/until.ts';
import { LightClient } from './light-client.ts';
import { AS_OPERATOR, OPERATOR_TOKEN } from './servers.ts';

const OPENED_AT_ONCE = 16;

type BenchPlatform = Platform & { api: PlayersApi };

/** An API client that adds these headers to every request. */
export function apiWith(url: string | URL, headers: Record<string, string>, token?: string): PlayersApi {
  return new PlayersApi(
    new URL(url),
    (address, init) => send(address, { ...init, headers: { ...init.headers, ...headers } }),
    token,
  );
}

async function newGuest(url: string): Promise<BenchPlatform> {
  const platform = nodePlatform(new URL(url), OPERATOR_TOKEN);
  const api = apiWith(platform.api.base, AS_OPERATOR);
  api.token = orThrow(await api.createGuest()).token;
  return { ...platform, api };
}

/** Creates two guests and a table for them. Neither has joined it yet. */
export async function openTable(
  url: string,
  request: TableRequest,
): Promise<{ guests: BenchPlatform[]; links: Links }> {
  const guests = [await newGuest(url), await newGuest(url)];
  return { guests, links: orThrow(await guests[0].api.createTable(request)) };
}

/** Calls `open` for each index, only a few at a time, so that no request times out on a slow computer. */
export function openMany<T>(count: number, open: (index: number) => Promise<T>): Promise<T[]> {
  return pLimit(OPENED_AT_ONCE).map(Array(count).keys(), open);
}

export interface Started<V extends View> extends Links {
  /** The clients, in seat order. */
  players: LightClient<V>[];
  clock: MatchClock;
}

/** Starts matches between two new guests each, and resolves once every countdown is over. */
export async function startMatches<V extends View>(
  url: string,
  count: number,
  request: TableRequest,
): Promise<Started<V>[]> {
  const { Table } = defineSchemas(orThrow(findMode(request.mode)));
  const matches = await openMany(count, async () => {
    const { guests, links } = await openTable(url, request);
    const players: LightClient<V>[] = [];
    for (const { api } of guests) {
      const { reservation } = orThrow(await api.join(links.seatLink));
      players.push(await LightClient.join<V>(url, reservation, new Table()));
    }
    await Promise.all(
      players.map(async (player) => {
        await player.ready();
        await player.sees(() => clockRuns(player.state));
      }),
    );
    const clock = new MatchClock(() => performance.now());
    clock.follow(players[0].state, true);
    return { ...links, players, clock };
  });
  await until(() => matches.every(({ clock }) => clock.countdown === 0));
  return matches;
}
