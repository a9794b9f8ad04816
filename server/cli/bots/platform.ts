import http from 'node:http';
import https from 'node:https';
import { systemClock } from '../../../libraries/system-clock.ts';
import { Api, type Fetch } from '../../../shared/protocol/api.ts';
import type { Platform } from '../../../shared/protocol/connection.ts';
import { OPERATOR_HEADER } from '../../../shared/protocol/messages.ts';
import { Sdk } from '../../../shared/protocol/sdk.ts';

/** Creates the HTTP API, SDK and timers that one Node client needs to use the server at `address`. */
export function nodePlatform(address: URL, operatorToken?: string): Platform {
  const base = new URL(address.pathname.replace(/\/?$/, '/'), address);
  const extra = operatorToken ? { [OPERATOR_HEADER]: operatorToken } : undefined;
  return {
    api: new Api(base, (url, init) => send(url, { ...init, headers: { ...init.headers, ...extra } })),
    sdk: new Sdk(base.href, { headers: extra }),
    ...systemClock,
  };
}

/** A much cheaper substitute for Node's `fetch`, which matters when one process simulates thousands of clients. */
export const send: Fetch = (url, { body, ...options }) =>
  new Promise((resolve, reject) => {
    // Node does not set Content-Length for the body of a DELETE request.
    if (body) options.headers = { ...options.headers, 'content-length': `${Buffer.byteLength(body)}` };
    const request = (url.protocol === 'https:' ? https : http).request(url, options, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (part: string) => (text += part));
      response.on('end', () =>
        resolve({ ok: response.statusCode! < 300, text: () => Promise.resolve(text) }),
      );
      response.on('error', reject);
    });
    request.on('error', (error: NodeJS.ErrnoException) => {
      // A server may close an idle connection just as it is used again.
      const stale = request.reusedSocket && error.code === 'ECONNRESET' && request.method === 'GET';
      if (stale) resolve(send(url, options));
      else reject(error);
    });
    request.end(body);
  });
