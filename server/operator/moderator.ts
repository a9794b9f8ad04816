import { setTimeout as delay } from 'node:timers/promises';
import { matchMaker } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { newLink, tidy } from '../ids.ts';
import type { Accounts } from '../players/accounts.ts';
import { announceDismissal } from '../rooms/dismissals.ts';
import type { TableRoom } from '../rooms/table-room.ts';
import type { Services } from '../services.ts';
import { closeTable, tablesLeftTo } from '../store/closing.ts';
import { findPlayers, findTableId } from '../store/lookups.ts';
import { releaseTournaments } from '../store/organisers.ts';
import { setBanned } from '../store/players.ts';
import { loadTable } from '../store/tables.ts';
import type { TournamentService } from '../tournaments/director.ts';
import type { Ban, Closure, Reset } from './api.ts';
import { announceClosure } from './closures.ts';

/** A join or a game that was under way as an order was stored escapes it, so the order is repeated this much later. */
const STRAGGLER_MS = 300;
const NAMESAKES_SHOWN = 5;

const NO_PLAYER = new Refusal('not_found', 'No player has this name, id or profile address.');
const NO_ROOM = new Refusal('not_found', 'No room has this link, code or id.');
const FIXTURE = new Refusal(
  'in_play',
  'A tournament needs this room until its pairing is decided. Ban the player, or end the tournament.',
);

const UNANNOUNCED = new Refusal(
  'unavailable',
  'This is stored, but other processes may keep its sockets open. Repeat it once Redis is reachable.',
);

/** Carries out the operator's commands. Each is safe to repeat. */
export class Moderator {
  private readonly services: Services;
  private readonly accounts: Accounts;
  private readonly director: TournamentService;

  constructor(services: Services, accounts: Accounts, director: TournamentService) {
    this.director = director;
    this.services = services;
    this.accounts = accounts;
  }

  async ban(who: string, banned: boolean): Promise<Ban | Refusal> {
    const { store, node, log } = this.services;
    const player = await this.findPlayer(who);
    if (player instanceof Refusal) return player;
    await store.writes.run((transaction) => setBanned(transaction, player.id, banned));
    log.info({ playerId: player.id, banned }, 'The operator has changed a ban.');
    if (banned) {
      const signOut = { playerId: player.id, erased: false };
      announceDismissal(signOut);
      await delay(STRAGGLER_MS);
      announceDismissal(signOut);
      for (const tableId of await tablesLeftTo(store.queries, player.id)) await this.close(tableId);
      const refusal = await this.director.endThoseLeftTo(player.id);
      if (refusal) return refusal;
      await releaseTournaments(store, player.id);
    }
    return banned && node.trouble() ? UNANNOUNCED : { player, banned };
  }

  async resetPassword(who: string): Promise<Reset | Refusal> {
    const player = await this.findPlayer(who);
    if (player instanceof Refusal) return player;
    const password = newLink();
    const refusal = await this.accounts.resetPassword(player, password);
    if (refusal) return refusal;
    this.services.log.info({ playerId: player.id }, 'The operator has reset a password.');
    return { player, password };
  }

  async closeRoom(which: string): Promise<Closure | Refusal> {
    const { store, node, log } = this.services;
    const tableId = await this.findTable(which);
    if (!tableId) return NO_ROOM;
    const { mode, house } = await loadTable(store.queries, tableId);
    if (house.fixture && house.fixture.state !== 'over') return FIXTURE;

    const first = await this.close(tableId);
    await delay(STRAGGLER_MS);
    const matchId = (await this.close(tableId)) ?? first ?? null;
    log.info({ tableId, matchId }, 'The operator has closed a room.');
    return node.trouble() ? UNANNOUNCED : { tableId, mode, matchId };
  }

  async endTournament(which: string): Promise<{ tournamentId: string } | Refusal> {
    const tournamentId = tidy(lastSegment(which.replace(/\/overlay\/?\s*$/, '')));
    const refusal = await this.director.end(tournamentId);
    if (refusal) return refusal;
    this.services.log.info({ tournamentId }, 'The operator has ended a tournament.');
    return this.services.node.trouble() ? UNANNOUNCED : { tournamentId };
  }

  private async close(tableId: string): Promise<string | undefined> {
    const matchId = await this.services.store.writes.run((transaction) =>
      closeTable(transaction, tableId, 'abandon'),
    );
    announceClosure(tableId);
    return matchId;
  }

  private async findPlayer(who: string): Promise<Identity | Refusal> {
    const { queries } = this.services.store;
    const found = await findPlayers(queries, tidy(lastSegment(who)), who, NAMESAKES_SHOWN);
    if (found.length <= 1) return found[0] ?? NO_PLAYER;
    const ids = found.map(({ id }) => id).join(', ');
    return new Refusal('ambiguous', `Several guests have this name. Give an id. The newest are ${ids}.`);
  }

  private async findTable(which: string): Promise<string | undefined> {
    const key = lastSegment(which);
    const stored = await findTableId(this.services.store.queries, tidy(key));
    if (stored || this.services.node.trouble()) return stored;
    // The monitor knows rooms by ids of its own.
    const [room] = await matchMaker.query({ roomId: key });
    return (
      room && ((await matchMaker.remoteRoomCall<TableRoom>(room.roomId, 'tableId')) as string | undefined)
    );
  }
}

/** What an address ends in. Anything that is no address is left as it is. */
function lastSegment(text: string): string {
  return text.trim().split(/[?#]/)[0].split('/').findLast(Boolean) ?? '';
}
