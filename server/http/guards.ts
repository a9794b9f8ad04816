import type { Request, RequestHandler } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Budgets } from '../budgets.ts';
import type { ClusterNode } from '../cluster/site.ts';
import type { Accounts } from '../players/accounts.ts';
import type { Identities } from '../players/identities.ts';
import type { FrontDesk } from '../rooms/front-desk.ts';
import type { Queues } from '../rooms/queues.ts';
import type { Store } from '../store/store.ts';
import type { TournamentCache } from '../tournaments/cache.ts';
import type { TournamentService } from '../tournaments/director.ts';
import type { Callers } from './gate.ts';
import { NOT_SAVING, refuse, route } from './respond.ts';
import type { Sockets } from './sockets.ts';

export interface ApiParts {
  store: Store;
  node: ClusterNode;
  identities: Identities;
  accounts: Accounts;
  desk: FrontDesk;
  queues: Queues;
  director: TournamentService;
  callers: Callers;
  sockets: Sockets;
  budgets: Budgets;
  tournaments: TournamentCache;
}

interface Guards {
  identify: (request: Request) => Promise<Identity | Refusal>;
  /** A route for callers with a valid token. */
  asPlayer: (handle: (player: Identity, request: Request) => Promise<object> | Refusal) => RequestHandler;
  /** Refuses at once what would otherwise wait out an outage. */
  needsStore: RequestHandler;
}

export function guards({ store, identities }: ApiParts): Guards {
  const identify: Guards['identify'] = (request) =>
    identities.identify(request.get('authorization')?.replace(/^Bearer /i, ''));
  return {
    identify,
    asPlayer: (handle) =>
      route(async (request) => {
        const player = await identify(request);
        return player instanceof Refusal ? player : handle(player, request);
      }),
    needsStore: (_request, response, next) => (store.writes.stalled ? refuse(response, NOT_SAVING) : next()),
  };
}
