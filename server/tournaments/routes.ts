import { type Request, type RequestHandler, type Response, Router } from 'express';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { NOT_ORGANISER } from '../../shared/tournaments/orders.ts';
import { openBoardOf } from '../../shared/tournaments/public-tournament.ts';
import { orderSchema, parseSettings } from '../../shared/tournaments/schemas.ts';
import { BYTES } from '../platform/budgets.ts';
import { newLink, normaliseKey } from '../platform/ids.ts';
import { refuse, sendPrepared } from '../platform/replies.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { findTable } from '../tables/table-store.ts';
import { standingsCsv } from './csv.ts';
import { NO_TOURNAMENT, type TournamentService } from './service.ts';
import { insertTournament, loadInvitation } from './store.ts';
import type { TournamentView, TournamentViews } from './views.ts';

export function tournamentRoutes(
  helpers: RouteHelpers,
  tournaments: TournamentService,
  views: TournamentViews,
): Router {
  const { store, callers, budgets, asPlayer, needsStore, limit } = helpers;
  const idOf = (request: Request): string => normaliseKey(request.params.id);

  const latest = async (request: Request): Promise<TournamentView | Refusal> => {
    const id = idOf(request);
    const address = views.isFresh(id) ? null : await callers.payerOf(request);
    return (await budgets.pace(address, () => views.latest(id))) ?? NO_TOURNAMENT;
  };

  const create = asPlayer(async (organiser, request) => {
    const settings = parseSettings(request.body);
    if (settings instanceof Refusal) return settings;
    const names = { id: newLink(), joinKey: newLink() };
    return budgets.storing(await callers.payerOf(request), BYTES.table, async () => {
      await store.writes.run((db) => insertTournament(db, { ...names, organiserId: organiser.id, settings }));
      return names;
    });
  });

  const order = asPlayer(async (caller, request) => {
    const given = parse(orderSchema, request.body);
    if (given instanceof Refusal) return given;
    const normalised = given.action === 'join' ? { ...given, key: normaliseKey(given.key) } : given;
    const address = await callers.payerOf(request);
    // An order is charged for storage because it can lead to a pairing, whose table is stored even if it is never used.
    const bytes = BYTES.tournamentEntry * (given.action === 'addBots' ? given.count : 1);
    const refusal = await budgets.storing(address, bytes, () =>
      budgets.pace(address, () => tournaments.order(idOf(request), caller.id, normalised)),
    );
    if (!refusal) views.discard(idOf(request));
    return refusal ?? {};
  });

  const invitation = asPlayer(async (caller, request) => {
    const stored = await loadInvitation(store.queries, idOf(request));
    if (!stored) return NO_TOURNAMENT;
    return stored.organiserId === caller.id ? { joinKey: stored.joinKey } : NOT_ORGANISER;
  });

  const withView =
    (send: (view: TournamentView, request: Request, response: Response) => void): RequestHandler =>
    async (request, response) => {
      const view = await latest(request);
      if (view instanceof Refusal) refuse(response, view);
      else send(view, request, response.set('cache-control', 'no-cache'));
    };

  const read = withView(({ json }, request, response) => sendPrepared(json, request, response));

  const csv = withView((view, _request, response) =>
    response.attachment('standings.csv').send((view.csv ??= standingsCsv(view.published))),
  );

  // Every player requests this at once when a round starts, so it reads the cached view instead of the log.
  const seat = asPlayer(async (caller, request) => {
    const view = await latest(request);
    if (view instanceof Refusal) return view;
    const watchLink = openBoardOf(view.published, caller.id)?.watchLink;
    const table = watchLink && (await findTable(store.queries, watchLink));
    const seatLink = table && table.house.fixture!.state !== 'over' ? table.seatLink : null;
    return { seatLink, finished: view.published.phase === 'finished' };
  });

  return Router()
    .post('/', limit('new tournaments'), needsStore, create)
    .get('/:id', read)
    .get('/:id/standings.csv', csv)
    .get('/:id/invitation', invitation)
    .get('/:id/seat', seat)
    .post('/:id/orders', needsStore, order);
}
