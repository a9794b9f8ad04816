import { type Request, type RequestHandler, type Response, Router } from 'express';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { NOT_ORGANISER } from '../../shared/tournaments/orders.ts';
import { openBoardOf } from '../../shared/tournaments/public-tournament.ts';
import { orderSchema, parseSettings } from '../../shared/tournaments/schemas.ts';
import { BYTES } from '../budgets.ts';
import { newLink, tidy } from '../ids.ts';
import { findTable } from '../store/tables.ts';
import { insertTournament, loadInvitation } from '../store/tournaments.ts';
import { standingsCsv } from '../tournaments/csv.ts';
import { NO_TOURNAMENT } from '../tournaments/director.ts';
import { type TournamentView, TournamentViews } from '../tournaments/press.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { sendPrepared } from './prepared-json.ts';
import { refuse } from './respond.ts';

export function tournamentRoutes(parts: ApiParts): Router {
  const { store, director, callers, budgets, tournaments } = parts;
  const { asPlayer, needsStore } = guards(parts);
  const views = new TournamentViews(store.queries, tournaments);
  const idOf = (request: Request): string => tidy(request.params.id);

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
    const tidied = given.action === 'join' ? { ...given, key: tidy(given.key) } : given;
    const address = await callers.payerOf(request);
    // An order can lead to a pairing, whose table is stored even if nobody comes to play.
    const bytes = BYTES.tournamentEntry * (given.action === 'addBots' ? given.count : 1);
    const refusal = await budgets.storing(address, bytes, () =>
      budgets.pace(address, () => director.order(idOf(request), caller.id, tidied)),
    );
    if (!refusal) views.discard(idOf(request));
    return refusal ?? {};
  });

  const invitation = asPlayer(async (caller, request) => {
    const stored = await loadInvitation(store.queries, idOf(request));
    if (!stored) return NO_TOURNAMENT;
    return stored.organiserId === caller.id ? { joinKey: stored.joinKey } : NOT_ORGANISER;
  });

  const sending =
    (send: (view: TournamentView, request: Request, response: Response) => void): RequestHandler =>
    async (request, response) => {
      const view = await latest(request);
      if (view instanceof Refusal) refuse(response, view);
      else send(view, request, response.set('cache-control', 'no-cache'));
    };

  const published = sending(({ json }, request, response) => sendPrepared(json, request, response));

  const csv = sending((view, _request, response) =>
    response.attachment('standings.csv').send((view.csv ??= standingsCsv(view.published))),
  );

  // A whole field asks at once as a round starts, so this reads the bulletin and not the log.
  const seat = asPlayer(async (caller, request) => {
    const view = await latest(request);
    if (view instanceof Refusal) return view;
    const watchLink = openBoardOf(view.published, caller.id)?.watchLink;
    const table = watchLink && (await findTable(store.queries, watchLink));
    const seatLink = table && table.house.fixture!.state !== 'over' ? table.seatLink : null;
    return { seatLink, finished: view.published.phase === 'finished' };
  });

  return Router()
    .post('/', limit('new tournaments', callers), needsStore, create)
    .get('/:id', published)
    .get('/:id/standings.csv', csv)
    .get('/:id/invitation', invitation)
    .get('/:id/seat', seat)
    .post('/:id/orders', needsStore, order);
}
