import { nodePlatform, send } from '../server/cli/bots/platform.ts';
import { orThrow } from '../server/cli/game-flags.ts';
import { newSecret } from '../server/platform/ids.ts';
import { MatchClock } from '../shared/game/clock.ts';
import type { View } from '../shared/game/mode.ts';
import { findMode } from '../shared/modes/registry.ts';
import type { Platform } from '../shared/protocol/connection.ts';
import type { TableRequest } from '../shared/protocol/hosting.ts';
import type { Links } from '../shared/protocol/messages.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import { defineSchemas } from '../shared/protocol/projection.ts';
import { clockRuns } from '../shared/protocol/state.ts';
import { LightClient } from './light-client.ts';
import { AS_OPERATOR, OPERATOR_TOKEN } from './servers.ts';

const OPENED_AT_ONCE = 16;

type BenchPlatform = Platform & { api: PlayersApi };

export function visitor(url: string): BenchPlatform {
  const platform = nodePlatform(new URL(url), OPERATOR_TOKEN);
  const api = new PlayersApi(platform.api.base, (address, init) =>
    send(address, { ...init, headers: { ...init.headers, ...AS_OPERATOR } }),
  );
  return { ...platform, api };
}

export async function guest(url: string): Promise<BenchPlatform> {
  const platform = visitor(url);
  platform.api.token = orThrow(await platform.api.createGuest()).token;
  return platform;
}

/** Makes them a few at a time, so that no request times out on a slow computer. */
export async function openMany<T>(count: number, open: (index: number) => Promise<T>): Promise<T[]> {
  const opened: T[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) opened[index] = await open(index);
  };
  await Promise.all(Array.from({ length: OPENED_AT_ONCE }, work));
  return opened;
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
  const { Table } = defineSchemas(orThrow(findMode(request.mode)));
  return openMany(count, async () => {
    const guests = [await guest(url), await guest(url)];
    const links = orThrow(await guests[0].api.createTable(request));
    const players: LightClient<V>[] = [];
    for (const { api } of guests) {
      const player = new LightClient<V>(
        url,
        orThrow(await api.join(links.seatLink)).reservation,
        new Table(),
      );
      await player.sees(() => player.state.mode);
      players.push(player);
    }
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
