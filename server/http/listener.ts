import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Express } from 'express';
import { slowRequestLimits } from './limits.ts';

/**
 * Express swaps the prototype of each request and response, which makes every later use of them slow. These are
 * born with the one that it wants.
 */
export function listenerFor(app: Express, requestMs: number): Server {
  class Request extends IncomingMessage {}
  class Response<R extends IncomingMessage> extends ServerResponse<R> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  return createServer(
    { ...slowRequestLimits(requestMs), IncomingMessage: Request, ServerResponse: Response },
    app,
  );
}
