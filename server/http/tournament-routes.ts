import { type Request, type RequestHandler, type Response, Router } from 'express';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { openBoardOf } from '../../shared/tournaments/bulletin.ts';
import { orderFormat, parseSettings } from '../../shared/tournaments/formats.ts';
import { NOT_ORGANISER } from '../../shared/tournaments/orders.ts';
import { BYTES } from '../budgets.ts';
import { newLink, tidy } from '../ids.ts';
import { findTable } from '../store/tables.ts';
import { insertTournament, loadInvitation } from '../store/tournaments.ts';
import { standingsCsv } from '../tournaments/csv.ts';
import { NO_TOURNAMENT } from '../tournaments/director.ts';
import { type Edition, Press } from '../tournaments/press.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { sendPrepared } from './prepared-json.ts';
import { refuse } from './respond.ts';

export function tournamentRoutes(parts: ApiParts): Router {
  const { store, director, gate, budgets, tournaments } = parts;
  const { asPlayer, needsStore } = guards(parts);
  const press = new Press(store.queries, tournaments);
  const idOf = (request: Request): string => tidy(request.params.id);

  const latest = async (request: Request): Promise<Edition | Refusal> => {
    const id = idOf(request);
    const address = press.isFresh(id) ? null : await gate.payerOf(request);
    return (await budgets.pace(address, () => press.latest(id))) ?? NO_TOURNAMENT;
  };

  const create = asPlayer(async (organiser, request) => {
    const settings = parseSettings(request.body);
    if (settings instanceof Refusal) return settings;
    const names = { id: newLink(), joinKey: newLink() };
    return budgets.storing(await gate.payerOf(request), BYTES.table, async () => {
      await store.journal.run((db) =>
        insertTournament(db, { ...names, organiserId: organiser.id, settings }),
      );
      return names;
    });
  });

  const order = asPlayer(async (caller, request) => {
    const given = parse(orderFormat, request.body);
    if (given instanceof Refusal) return given;
    const tidied = given.action === 'join' ? { ...given, key: tidy(given.key) } : given;
    const address = await gate.payerOf(request);
    // An order can lead to a pairing, whose table is stored even if nobody comes to play.
    const bytes = BYTES.tournamentEntry * (given.action === 'addBots' ? given.count : 1);
    const refusal = await budgets.storing(address, bytes, () =>
      budgets.pace(address, () => director.order(idOf(request), caller.id, tidied)),
    );
    if (!refusal) press.discard(idOf(request));
    return refusal ?? {};
  });

  const invitation = asPlayer(async (caller, request) => {
    const stored = await loadInvitation(store.queries, idOf(request));
    if (!stored) return NO_TOURNAMENT;
    return stored.organiserId === caller.id ? { joinKey: stored.joinKey } : NOT_ORGANISER;
  });

  const published =
    (send: (edition: Edition, request: Request, response: Response) => void): RequestHandler =>
    async (request, response) => {
      const edition = await latest(request);
      if (edition instanceof Refusal) refuse(response, edition);
      else send(edition, request, response.set('cache-control', 'no-cache'));
    };

  const bulletin = published(({ json }, request, response) => sendPrepared(json, request, response));

  const csv = published((edition, _request, response) =>
    response.attachment('standings.csv').send((edition.csv ??= standingsCsv(edition.bulletin))),
  );

  // A whole field asks at once as a round starts, so this reads the bulletin and not the log.
  const seat = asPlayer(async (caller, request) => {
    const edition = await latest(request);
    if (edition instanceof Refusal) return edition;
    const watchLink = openBoardOf(edition.bulletin, caller.id)?.watchLink;
    const table = watchLink && (await findTable(store.queries, watchLink));
    const seatLink = table && table.house.fixture!.state !== 'over' ? table.seatLink : null;
    return { seatLink, finished: edition.bulletin.phase === 'finished' };
  });

  return Router()
    .post('/', limit('new tournaments', gate), needsStore, create)
    .get('/:id', bulletin)
    .get('/:id/standings.csv', csv)
    .get('/:id/invitation', invitation)
    .get('/:id/seat', seat)
    .post('/:id/orders', needsStore, order);
}
