import type { Achievement } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import type { PublicTournament } from '../tournaments/public-tournament.ts';
import type { Order, TournamentRequest } from '../tournaments/schemas.ts';
import type { TableRequest } from './hosting.ts';
import type {
  Admission,
  Credentials,
  Followed,
  HighScore,
  Identity,
  Links,
  LobbyEntry,
  MatchPage,
  Refused,
} from './messages.ts';

/** Requests with a password get longer, because the server checks one at a time and many users may sign in at once. */
const TIMEOUT_MS = { usual: 10_000, withPassword: 45_000 };

/** The codes of refusals after which a retry may succeed. */
const TEMPORARY = ['unreachable', 'unavailable', 'rate_limited', 'server_full', 'server_error'];

export function isTemporary({ code }: Refusal): boolean {
  return TEMPORARY.includes(code);
}

/** The subset of `fetch` that `Api` uses. */
export type Fetch = (
  url: URL,
  init: { method: string; headers: Record<string, string>; body?: string; signal: AbortSignal },
) => Promise<Pick<Response, 'ok' | 'text'>>;

/** A client for the HTTP API, used by the browser and the command line. Every failure is returned as a refusal. */
export class Api {
  /** The server's address, ending in a slash. */
  readonly base: URL;
  private readonly send: Fetch;
  token: string | undefined;

  constructor(base: URL, send: Fetch, token?: string) {
    this.base = base;
    this.send = send;
    this.token = token;
  }

  createGuest(profile: { name?: string; bot?: boolean } = {}): Promise<Credentials | Refusal> {
    return this.json('POST', 'guests', profile);
  }

  me(): Promise<Identity | Refusal> {
    return this.json('GET', 'me');
  }

  rename(name: string): Promise<Identity | Refusal> {
    return this.json('PATCH', 'me', { name });
  }

  createTable(request: TableRequest): Promise<Links | Refusal> {
    return this.json('POST', 'tables', request);
  }

  join(link: string): Promise<Admission | Refusal> {
    return this.json('POST', `links/${encodeURIComponent(link)}/join`);
  }

  resolveCode(code: string): Promise<{ seatLink: string } | Refusal> {
    return this.json('GET', `codes/${encodeURIComponent(code)}`);
  }

  rooms(): Promise<{ rooms: LobbyEntry[] } | Refusal> {
    return this.json('GET', 'rooms');
  }

  tv(): Promise<{ watchLink: string | null } | Refusal> {
    return this.json('GET', 'tv');
  }

  overlayKey(): Promise<{ key: string } | Refusal> {
    return this.json('POST', 'me/overlay', {});
  }

  follow(overlayKey: string): Promise<Followed | Refusal> {
    return this.json('GET', `overlays/${encodeURIComponent(overlayKey)}`);
  }

  matches(status: 'live' | 'finished', before?: string): Promise<MatchPage | Refusal> {
    return this.json('GET', `matches?status=${status}${before ? `&before=${before}` : ''}`);
  }

  progress(mode: string): Promise<{ stages: Achievement[] } | Refusal> {
    return this.json('GET', `me/progress/${mode}`);
  }

  highScores(mode: string): Promise<{ scores: HighScore[] } | Refusal> {
    return this.json('GET', `high-scores/${mode}`);
  }

  createTournament(request: TournamentRequest): Promise<{ id: string; joinKey: string } | Refusal> {
    return this.json('POST', 'tournaments', request);
  }

  tournament(id: string): Promise<PublicTournament | Refusal> {
    return this.json('GET', `tournaments/${encodeURIComponent(id)}`);
  }

  tournamentOrder(id: string, order: Order): Promise<object | Refusal> {
    return this.json('POST', `tournaments/${encodeURIComponent(id)}/orders`, order);
  }

  tournamentInvitation(id: string): Promise<{ joinKey: string } | Refusal> {
    return this.json('GET', `tournaments/${encodeURIComponent(id)}/invitation`);
  }

  /** Returns the link to the caller's table. It is null unless they have a pairing to play. */
  tournamentSeat(id: string): Promise<{ seatLink: string | null; finished: boolean } | Refusal> {
    return this.json('GET', `tournaments/${encodeURIComponent(id)}/seat`);
  }

  replayUrl(matchId: string): URL {
    return new URL(`api/matches/${encodeURIComponent(matchId)}/replay`, this.base);
  }

  replayText(matchId: string): Promise<string | Refusal> {
    return this.call('GET', this.replayUrl(matchId), undefined, (text) => text);
  }

  protected json<T>(method: string, path: string, body?: object): Promise<T | Refusal> {
    return this.call(method, new URL(`api/${path}`, this.base), body, (text) => JSON.parse(text) as T);
  }

  private async call<T>(
    method: string,
    url: URL,
    body: object | undefined,
    read: (text: string) => T,
  ): Promise<T | Refusal> {
    try {
      const response = await this.send(url, {
        method,
        headers: {
          ...(body && { 'content-type': 'application/json' }),
          ...(this.token && { authorization: `Bearer ${this.token}` }),
        },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(body && 'password' in body ? TIMEOUT_MS.withPassword : TIMEOUT_MS.usual),
      });
      const text = await response.text();
      if (response.ok) return read(text);
      const { error } = JSON.parse(text) as Refused;
      return new Refusal(error.code, error.message);
    } catch {
      return new Refusal('unreachable', `No Lanternfall server answers at ${this.base.href}.`);
    }
  }
}
