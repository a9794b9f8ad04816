import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Request, Response } from 'express';

/** A large answer that is encoded, compressed and hashed once, for any number of readers. */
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
  // Without no-transform, a reader who takes only Brotli would have it compressed again for each request.
  response.type('json').set({ etag, 'cache-control': 'no-cache, no-transform' }).vary('accept-encoding');
  if (request.acceptsEncodings('gzip')) response.set('content-encoding', 'gzip').send(gzipped);
  else response.send(plain);
}
