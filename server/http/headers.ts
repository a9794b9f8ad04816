import type { RequestHandler } from 'express';
import { strictTransportSecurity } from 'helmet';

/** A server on a home network has no HTTPS to insist on. Other names under the same domain are not ours to bind. */
export function requireHttps(): RequestHandler {
  const insist = strictTransportSecurity({ includeSubDomains: false });
  return (request, response, next) => (request.secure ? insist(request, response, next) : next());
}
