import { Api } from '../../shared/protocol/api.ts';
import type { Platform } from '../../shared/protocol/connection.ts';
import { OPERATOR_HEADER } from '../../shared/protocol/messages.ts';
import { Sdk } from '../../shared/protocol/sdk.ts';
import { send } from './send.ts';

/** What one client of the server at `address` needs, in Node. */
export function nodePlatform(address: URL, operatorToken?: string): Platform {
  const base = new URL(address.pathname.replace(/\/?$/, '/'), address);
  const extra = operatorToken ? { [OPERATOR_HEADER]: operatorToken } : undefined;
  return {
    api: new Api(base, (url, init) => send(url, { ...init, headers: { ...init.headers, ...extra } })),
    sdk: new Sdk(base.href, { headers: extra }),
    now: () => performance.now(),
    after(ms, call) {
      const timer = setTimeout(call, ms);
      return () => clearTimeout(timer);
    },
  };
}
