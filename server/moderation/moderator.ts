import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { newLink, normaliseKey } from '../platform/ids.ts';
import type { Accounts, SignOut } from '../players/accounts.ts';
import { findPlayers, setBanned } from '../players/store.ts';
import { tablesWithOnly } from '../tables/closing.ts';
import type { TableService, TableServices } from '../tables/table-service.ts';
import { findTableId, loadTable } from '../tables/table-store.ts';
import type { TournamentService } from '../tournaments/service.ts';

/** A join or a game start that is in flight can miss a ban or a closure, so each is applied again after this delay. */
const REPEAT_AFTER_MS = 300;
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

export interface Ban {
  player: Identity;
  banned: boolean;
}

export interface Reset {
  player: Identity;
  password: string;
}

export interface Closure {
  tableId: string;
  mode: string;
  /** The match that was cut short, if one was live. */
  matchId: string | null;
}

interface Features {
  accounts: Accounts;
  tables: TableService;
  tournaments: TournamentService;
  rooms: {
    /** Closes the player's sockets, in every process. */
    signOut(signOut: SignOut): void;
    /** Finds the id of the table that a room serves, given the room's id as the monitor shows it. */
    tableIdOf(roomId: string): Promise<string | undefined>;
  };
}

/** Carries out the operator's commands. Each is safe to repeat. */
export class Moderator {
  private readonly services: TableServices;
  private readonly features: Features;

  constructor(services: TableServices, features: Features) {
    this.services = services;
    this.features = features;
  }

  async ban(who: string, banned: boolean): Promise<Ban | Refusal> {
    const { store, node, log } = this.services;
    const player = await this.findPlayer(who);
    if (player instanceof Refusal) return player;
    await store.writes.run((transaction) => setBanned(transaction, player.id, banned));
    log.info({ playerId: player.id, banned }, 'The operator has changed a ban.');
    if (banned) {
      const signOut = { playerId: player.id, erased: false };
      this.features.rooms.signOut(signOut);
      await delay(REPEAT_AFTER_MS);
      this.features.rooms.signOut(signOut);
      for (const tableId of await tablesWithOnly(store.queries, player.id))
        await this.features.tables.close(tableId);
      const refusal = await this.features.tournaments.endOrganisedBy(player.id);
      if (refusal) return refusal;
      await this.features.tournaments.release(player.id);
    }
    return banned && node.outage() ? UNANNOUNCED : { player, banned };
  }

  async resetPassword(who: string): Promise<Reset | Refusal> {
    const player = await this.findPlayer(who);
    if (player instanceof Refusal) return player;
    const password = newLink();
    const refusal = await this.features.accounts.resetPassword(player, password);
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

    const first = await this.features.tables.close(tableId);
    await delay(REPEAT_AFTER_MS);
    const matchId = (await this.features.tables.close(tableId)) ?? first ?? null;
    log.info({ tableId, matchId }, 'The operator has closed a room.');
    return node.outage() ? UNANNOUNCED : { tableId, mode, matchId };
  }

  async endTournament(which: string): Promise<{ tournamentId: string } | Refusal> {
    const tournamentId = normaliseKey(lastSegment(which.replace(/\/overlay\/?\s*$/, '')));
    const refusal = await this.features.tournaments.end(tournamentId);
    if (refusal) return refusal;
    this.services.log.info({ tournamentId }, 'The operator has ended a tournament.');
    return this.services.node.outage() ? UNANNOUNCED : { tournamentId };
  }

  private async findPlayer(who: string): Promise<Identity | Refusal> {
    const { queries } = this.services.store;
    const found = await findPlayers(queries, normaliseKey(lastSegment(who)), who, NAMESAKES_SHOWN);
    if (found.length <= 1) return found[0] ?? NO_PLAYER;
    const ids = found.map(({ id }) => id).join(', ');
    return new Refusal('ambiguous', `Several guests have this name. Give an id. The newest are ${ids}.`);
  }

  private async findTable(which: string): Promise<string | undefined> {
    const key = lastSegment(which);
    const stored = await findTableId(this.services.store.queries, normaliseKey(key));
    return stored || this.services.node.outage() ? stored : this.features.rooms.tableIdOf(key);
  }
}

/** Returns the last path segment of a URL. Plain text, such as an id, is only trimmed. */
function lastSegment(text: string): string {
  return text.trim().split(/[?#]/)[0].split('/').findLast(Boolean) ?? '';
}
