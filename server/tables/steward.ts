import { Refusal } from '../../shared/game/refusal.ts';
import { awaitsHost, type HostAction } from '../../shared/protocol/hosting.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { type Address, bytesOf } from '../budgets.ts';
import { Counts } from '../counts.ts';
import { afterHostAction, checkHost, withHost } from './hosting.ts';
import {
  checkEntry,
  IN_PLAY,
  isMember,
  NO_SEAT_YET,
  withErased,
  withName,
  withoutKicked,
  withoutPlayer,
  withPlayer,
} from './seating.ts';
import type { Session } from './session.ts';
import { modeOf, occupied, people, seatOf, type Table } from './table.ts';

type Answer = Promise<Refusal | undefined>;

/** Two seconds of a socket's messages. A player can ask for commits faster than the store makes them. */
const MAX_BACKLOG = 240;

const TOO_MANY = new Refusal('rate_limited', `A player can have ${MAX_BACKLOG} requests waiting.`);
const TOO_MANY_BOTS = new Refusal(
  'server_full',
  'The server is running all the games between bots that it can. Try again soon.',
);
const NO_SEAT = new Refusal('spectator', 'You have no seat at this table.');

/** Answers the people at a table. Each request is checked against the caller's identity when its turn comes. */
export class Steward {
  /** How many requests each player has in the queue. */
  private readonly backlogs = new Counts();
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  private get table(): Table {
    return this.session.table;
  }

  /** Lets a member back in, or gives a newcomer a free seat. */
  async admit(player: Identity): Answer {
    // A returning player need not wait behind a commit, which in an outage may take long.
    if (isMember(this.table, player.id) && withName(this.table, player) === this.table) return undefined;
    const refusal = await this.request(player.id, () => {
      if (isMember(this.table, player.id)) return this.change(withName(this.table, player));
      return (
        checkEntry(this.table, player) ??
        this.change(this.session.live ? NO_SEAT_YET : withPlayer(this.table, player))
      );
    });
    return refusal?.code === 'paused' ? new Refusal('unavailable', refusal.message) : refusal;
  }

  arrive(playerId: string, address: Address): void {
    this.session.attendance.arrive(playerId, address);
    this.session.refresh();
    this.watchHost();
    if (!this.session.live) this.session.queue.add(() => this.startIfReady());
  }

  /** `broke` says that the socket was lost, and not closed by the player. */
  depart(playerId: string, broke: boolean): void {
    this.session.attendance.depart(playerId, broke);
    this.session.refresh();
    this.watchHost();
  }

  /** Removes a deleted account. The table is held in memory, and would otherwise be stored with the name again. */
  erase(playerId: string): void {
    const { session } = this;
    session.queue.add(async () => {
      if (!JSON.stringify(this.table).includes(playerId)) return;
      const heir = this.table.house.host?.id === playerId ? this.heir() : undefined;
      const erased = withErased(heir ? (withHost(this.table, heir) as Table) : this.table, playerId);
      await this.store(session.live ? erased : withoutKicked(erased));
      if (session.live && seatOf(this.table, playerId) >= 0)
        await session.resign(seatOf(this.table, playerId));
    });
  }

  ready(player: Identity, game: number, contribution: string): Answer {
    return this.asSeated(player, async () => {
      if (this.session.live || game !== this.table.game + 1)
        return new Refusal('stale', 'That is not the next game.');
      const refusal = this.session.checkAllowance(player.id);
      if (refusal) return refusal;
      if (!this.session.attendance.contribute(player.id, contribution))
        return new Refusal('already_ready', 'This seat has already contributed.');
      await this.change(withoutKicked(this.table));
      if (!this.session.live) this.session.refresh();
      return undefined;
    });
  }

  input(player: Identity, input: unknown): Answer {
    const act = (seat: number): Answer | Refusal => this.session.input(seat, input);
    return this.session.takesInputAtOnce
      ? Promise.resolve(this.inSeat(player, act))
      : this.asSeated(player, act);
  }

  resign(player: Identity): Answer {
    return this.asSeated(player, (seat) => this.session.resign(seat));
  }

  /** Gives up a seat between games, and the host's part with it if someone can take that on. */
  leave({ id }: Identity): Answer {
    return this.request(id, () => {
      if (!this.table.house.host || modeOf(this.table).seats.max === 1)
        return new Refusal('forbidden', 'The seats at this table are fixed.');
      if (this.session.live) return IN_PLAY;
      const heir = this.table.house.host.id === id ? this.heir() : undefined;
      return this.change(withoutPlayer(heir ? (withHost(this.table, heir) as Table) : this.table, id));
    });
  }

  host(player: Identity, order: HostAction): Answer {
    return this.request(player.id, async () => {
      const refusal = checkHost(this.table, player.id, order);
      if (refusal) return refusal;
      const { live } = this.session;
      if (order.action === 'start') {
        if (!live) await this.store(withoutKicked(this.table));
        return this.session.checkAllowance(player.id) ?? this.start();
      }
      const changed = afterHostAction(this.table, player, order, live);
      if (changed instanceof Refusal) return changed;

      // Nobody is held to a game that they did not agree to.
      if (order.action === 'configure') this.session.attendance.forgetContributions();
      const bytes = bytesOf(this.table);
      await this.change(changed);
      this.session.chargeStorage(player.id, Math.max(bytesOf(this.table) - bytes, 0));
      if (order.action === 'kick' && live) await this.session.resign(seatOf(this.table, order.id));
      return undefined;
    });
  }

  private request(playerId: string, task: () => Answer | Refusal): Answer {
    if (this.backlogs.of(playerId) >= MAX_BACKLOG) return Promise.resolve(TOO_MANY);
    this.backlogs.add(playerId, 1);
    const answer = this.session.request(task);
    void answer.then(() => this.backlogs.add(playerId, -1));
    return answer;
  }

  private asSeated(player: Identity, act: (seat: number) => Answer | Refusal): Answer {
    return this.request(player.id, () => this.inSeat(player, act));
  }

  private inSeat({ id }: Identity, act: (seat: number) => Answer | Refusal): Answer | Refusal {
    const seat = seatOf(this.table, id);
    return seat >= 0 && isMember(this.table, id) ? act(seat) : NO_SEAT;
  }

  private async change(table: Table | Refusal): Answer {
    if (table instanceof Refusal) return table;
    await this.store(table);
    await this.startIfReady();
    return undefined;
  }

  private async store(table: Table): Promise<void> {
    if (table === this.table) return;
    await this.session.save(table);
    this.session.attendance.forgetContributions(occupied(table));
    this.watchHost();
  }

  private async startIfReady(): Promise<void> {
    const { house, matchId, seats } = this.table;
    if (house.fixture) return;
    if (!awaitsHost(house, matchId, seats) && (matchId !== '' || !seats.includes(null))) await this.start();
  }

  private async start(): Answer {
    if (this.session.live) return IN_PLAY;
    const { min } = modeOf(this.table).seats;
    if (occupied(this.table).length < min) return new Refusal('not_ready', `This game needs ${min} players.`);
    const contributions = this.session.attendance.contributionsAt(this.table);
    if (!contributions || withoutKicked(this.table) !== this.table)
      return new Refusal('not_ready', 'Not everyone is here and ready.');
    if (people(this.table).length === 0 && !this.session.services.slots.hasRoomForBots(true))
      return TOO_MANY_BOTS;
    await this.session.start(contributions);
    return undefined;
  }

  /** The first person here, other than the host, who could be host. A bot would never start a game. */
  private heir(): string | undefined {
    const { table, session } = this;
    return occupied(table).find(
      ({ id, bot }) =>
        !bot && id !== table.house.host?.id && session.attendance.has(id) && isMember(table, id),
    )?.id;
  }

  private watchHost(): void {
    const { attendance, patience } = this.session;
    const { timing } = this.session.services;
    const { host } = this.table.house;
    const away = host !== null && !attendance.has(host.id) && this.heir() !== undefined;
    patience.track('host', away, timing.hostAwayMs, () => this.change(withHost(this.table, this.heir()!)));
  }
}
