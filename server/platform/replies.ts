import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { ErrorRequestHandler, Request, RequestHandler, Response } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Admission, Refused } from '../../shared/protocol/messages.ts';
import { RateLimited } from './rate-limits.ts';
import type { Services } from './services.ts';

const STATUS: Record<string, number> = {
  unauthorized: 401,
  forbidden: 403,
  banned: 403,
  kicked: 403,
  level_locked: 403,
  wrong_password: 403,
  not_found: 404,
  name_taken: 409,
  in_play: 409,
  not_finished: 409,
  ambiguous: 409,
  closed: 410,
  expired: 410,
  never_began: 410,
  void: 410,
  too_large: 413,
  rate_limited: 429,
  too_many_rooms: 429,
  server_error: 500,
  server_full: 503,
  unavailable: 503,
};

export const NOT_SAVING = new Refusal(
  'unavailable',
  'The server cannot reach its storage just now. Try again soon.',
);

export function refuse(response: Response, refusal: Refusal): void {
  const { code, message } = refusal;
  if (refusal instanceof RateLimited) response.set('retry-after', String(refusal.seconds));
  response.emit('refused', code);
  response.status(STATUS[code] ?? 400).json({ error: { code, message } } satisfies Refused);
}

export function countRefusals({ metrics, log }: Services): RequestHandler {
  return (request, response, next) => {
    response.on('refused', (code: string) => {
      metrics.refused('http', code);
      // The route's pattern is logged, because the URL itself can contain a secret link.
      const { path } = (request.route ?? {}) as { path?: string };
      log.debug({ method: request.method, route: path, code }, 'A request was refused.');
    });
    next();
  };
}

/** Makes a route that responds with what `handle` returns: a JSON value or a refusal. */
export function route(handle: (request: Request, response: Response) => Promise<object>): RequestHandler {
  return async (request, response) => {
    const answer = await handle(request, response);
    if (answer instanceof Refusal) refuse(response, answer);
    else if (request.method === 'GET') response.json(answer);
    // `response.json` would also hash the body for an ETag, which only a GET can use.
    else response.setHeader('content-type', 'application/json; charset=utf-8').end(JSON.stringify(answer));
  };
}

/** If a reservation's public address is only a path, this prefixes it with the request's host. */
export function withPublicAddress<T extends object>(answer: T, { host }: Request): T {
  const { reservation } = answer as Partial<Admission>;
  return reservation?.publicAddress?.startsWith('/')
    ? { ...answer, reservation: { ...reservation, publicAddress: host + reservation.publicAddress } }
    : answer;
}

export function answerErrors({ log, store }: Services): ErrorRequestHandler {
  return async (error: Error & { status?: number; limit?: number }, _request, response, next) => {
    if (response.headersSent) return next(error);
    if (error.status === 413)
      return refuse(response, new Refusal('too_large', `A request is at most ${error.limit} bytes.`));
    if (error.status === 404)
      return refuse(response, new Refusal('not_found', 'There is nothing at this address.'));
    if (error.status && error.status < 500)
      return refuse(response, new Refusal('bad_request', `The request cannot be read: ${error.message}`));
    if (!(await store.isHealthy())) return refuse(response, NOT_SAVING);
    log.error({ err: error }, 'A request failed.');
    refuse(response, new Refusal('server_error', 'Something went wrong on the server. Try again.'));
  };
}

/** A large JSON response that is encoded, compressed and hashed once, and then sent to any number of clients. */
export interface PreparedJson {
  plain: Buffer;
  gzipped: Buffer;
  etag: string;
}

export async function prepareJson(value: object): Promise<PreparedJson> {
  const plain = Buffer.from(JSON.stringify(value));
  return { plain, gzipped: await promisify(gzip)(plain), etag: `W/"${hash('sha1', plain)}"` };
}

export function sendPrepared(
  { plain, gzipped, etag }: PreparedJson,
  request: Request,
  response: Response,
): void {
  // Without no-transform, the body would be compressed again for each client that accepts only Brotli.
  response.type('json').set({ etag, 'cache-control': 'no-cache, no-transform' }).vary('accept-encoding');
  if (request.acceptsEncodings('gzip')) response.set('content-encoding', 'gzip').send(gzipped);
  else response.send(plain);
}
