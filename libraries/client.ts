// `lanternfall/client`. Each export is public API, and is listed in docs/libraries.md.

import { Api } from '../shared/protocol/api.ts';
import type { Platform } from '../shared/protocol/connection.ts';
import { Sdk } from '../shared/protocol/sdk.ts';
import { systemClock } from './system-clock.ts';

export { Refusal } from '../shared/game/refusal.ts';
export { isTemporary } from '../shared/protocol/api.ts';
export { clockRuns, isLive, resultOf, tableSettingsOf } from '../shared/protocol/state.ts';
export { TableClient } from '../shared/protocol/table-client.ts';
export type { TableRequest } from '../shared/protocol/hosting.ts';
export type { TableState } from '../shared/protocol/state.ts';
export type { TableClientOptions } from '../shared/protocol/table-client.ts';
export type { Verdict } from '../shared/replay/fairness-check.ts';
export type { Api, Platform };

/** What one player needs to reach the server at `address`. It is here because `shared/` has no I/O or clock. */
export function createPlatform(address: string | URL, token?: string): Platform {
  const base = new URL(address);
  base.pathname = base.pathname.replace(/\/?$/, '/');
  return {
    // A browser's `fetch` throws if it is called as a method of another object.
    api: new Api(base, (url, init) => fetch(url, init), token),
    sdk: new Sdk(base.href),
    ...systemClock,
  };
}
