import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { type RequestHandler, Router } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { PAGES } from '../../shared/protocol/pages.ts';
import { refuse } from '../platform/replies.ts';

/** Express writes an optional part as `{/:id}`. */
export const PAGE_ROUTES = Object.values(PAGES).map((path) => path.replace(/(\/:\w+)\?/, '{$1}'));

/** The build writes a compressed copy of each asset in these encodings. The smallest is listed first. */
const ENCODINGS = ['br', 'gzip'];

/** Serves the built client. This router answers every request that reaches it, so it is mounted last. */
export function pageRoutes(clientFolder: string): Router {
  const missingPage = sendPage(clientFolder, 404);
  return Router()
    .get('/assets/:name', sendAsset(join(clientFolder, 'assets')))
    .get(PAGE_ROUTES, sendPage(clientFolder, 200))
    .use((request, response, next) =>
      request.path.startsWith('/api/') || request.method !== 'GET'
        ? refuse(response, new Refusal('not_found', 'There is no such route.'))
        : missingPage(request, response, next),
    );
}

/** An asset's name changes with its content, so a browser may cache it indefinitely. */
function sendAsset(root: string): RequestHandler<{ name: string }> {
  return (request, response, next) => {
    const { name } = request.params;
    const encoding = ENCODINGS.find((offered) => request.acceptsEncodings(offered));
    response.vary('Accept-Encoding').type(extname(name));
    if (encoding) response.set('Content-Encoding', encoding);
    const options = { root, immutable: true, maxAge: '1y' };
    response.sendFile(encoding ? `${name}.${encoding}` : name, options, (error) => {
      if (!error || response.headersSent || request.socket.destroyed) return;
      for (const header of ['Content-Encoding', 'Content-Type']) response.removeHeader(header);
      next(error);
    });
  };
}

function sendPage(clientFolder: string, status: number): RequestHandler {
  return async (request, response) => {
    const page = await readFile(join(clientFolder, 'index.html'), 'utf8');
    response
      .status(status)
      .set('Cache-Control', 'no-cache')
      .send(page.replace('<base href="/"', `<base href="${relativeRoot(request.path)}"`));
  };
}

/** Returns the relative URL of the home page. An absolute one would be wrong if a proxy strips a path prefix. */
function relativeRoot(path: string): string {
  return '../'.repeat(path.split('/').length - 2) || './';
}
