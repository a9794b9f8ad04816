import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIPv4, isIPv6 } from 'node:net';
import type { Request, RequestHandler } from 'express';
import ipaddr from 'ipaddr.js';
import { Refusal } from '../../shared/game/refusal.ts';
import { OPERATOR_HEADER } from '../../shared/protocol/messages.ts';
import type { Address } from './budgets.ts';
import { type Limited, type NewLimiter, RateLimit } from './rate-limits.ts';
import { refuse } from './replies.ts';
import type { Settings } from './settings.ts';

const NO_TOKEN = new Refusal('forbidden', 'The server has no LANTERNFALL_OPERATOR_TOKEN, so this is off.');
const WRONG_TOKEN = new Refusal('unauthorized', "This needs the server's operator token.");

/** Finds the client address of a request or a socket, and checks for the operator's token. */
export class Callers {
  private readonly wrongTokens: RateLimit;
  private readonly tokenHash: Buffer | undefined;
  readonly settings: Pick<Settings, 'operatorToken' | 'trustedProxies'>;
  private readonly newLimiter: NewLimiter;

  constructor(settings: Pick<Settings, 'operatorToken' | 'trustedProxies'>, newLimiter: NewLimiter) {
    this.settings = settings;
    this.newLimiter = newLimiter;
    this.wrongTokens = this.rateLimit('wrong operator tokens');
    if (settings.operatorToken) this.tokenHash = hash('sha256', settings.operatorToken, 'buffer');
  }

  rateLimit(what: Limited): RateLimit {
    return new RateLimit(what, this.newLimiter);
  }

  /** The client address that rate limits are keyed by. Only trusted proxies' `X-Forwarded-For` entries are used. */
  addressOf({ socket, headers }: IncomingMessage): string {
    const forwarded = (headers['x-forwarded-for'] as string | undefined)?.split(',') ?? [];
    const hops = [socket.remoteAddress ?? '', ...forwarded.reverse()];
    const claimed = hops[Math.min(this.settings.trustedProxies, hops.length - 1)];
    return networkOf(claimed) ?? networkOf(hops[0]) ?? '';
  }

  /** Refuses any token but the operator's. After too many wrong guesses, an address is refused even with that one. */
  async checkToken(request: IncomingMessage, offered: string | undefined): Promise<Refusal | undefined> {
    if (!offered || !this.tokenHash) return WRONG_TOKEN;
    const right = timingSafeEqual(hash('sha256', offered, 'buffer'), this.tokenHash);
    return (
      (await this.wrongTokens.checkGuess(this.addressOf(request), right)) ?? (right ? undefined : WRONG_TOKEN)
    );
  }

  /** The address that a request's costs count against. */
  async payerOf(request: IncomingMessage): Promise<Address> {
    return (await this.isExempt(request)) ? null : this.addressOf(request);
  }

  /** Whether the request has the operator's token, which exempts it from the per-address limits. */
  async isExempt(request: IncomingMessage): Promise<boolean> {
    return !(await this.checkToken(request, request.headers[OPERATOR_HEADER] as string | undefined));
  }
}

/** Normalises an IP address. A household gets a whole IPv6 /64 network, so that counts as one address. */
function networkOf(claimed: string): string | undefined {
  // Some proxies add the port.
  const text = claimed.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (isIPv4(text)) return text;
  if (!isIPv6(text) || !ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6
    ? `${address.toNormalizedString().split(':', 4).join(':')}::/64`
    : address.toString();
}

/**
 * Requires the operator's token, even on loopback, because a local proxy makes every request come from there. Use
 * `basic` only on read-only routes, because browsers also send Basic credentials with cross-site requests.
 */
export function operatorOnly(callers: Callers, { basic = false } = {}): RequestHandler {
  return async (request, response, next) => {
    response.set('cache-control', 'no-store');
    const offered = request.get(OPERATOR_HEADER) ?? tokenOf(request, basic);
    const refusal = callers.settings.operatorToken ? await callers.checkToken(request, offered) : NO_TOKEN;
    if (!refusal) return next();
    if (refusal.code === 'unauthorized')
      response.set('www-authenticate', basic ? 'Basic realm="Lanternfall", charset="UTF-8"' : 'Bearer');
    refuse(response, refusal);
  };
}

function tokenOf(request: Request, basic: boolean): string | undefined {
  const [, scheme, value] = /^(Bearer|Basic) (.*)/i.exec(request.get('authorization') ?? '') ?? [];
  if (scheme?.toLowerCase() !== 'basic') return value;
  const nameAndPassword = Buffer.from(value, 'base64').toString();
  return basic ? nameAndPassword.slice(nameAndPassword.indexOf(':') + 1) : undefined;
}
