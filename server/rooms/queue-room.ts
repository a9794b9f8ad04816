import {
  type Client,
  ClientState,
  CloseCode,
  type QueueClientData,
  type QueueMatchGroup,
  type QueueOptions,
  QueueRoom,
} from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import { CLOSE_CODES } from '../../shared/protocol/messages.ts';
import type { QueueStatus } from '../../shared/protocol/players.ts';
import type { Matchmaker } from '../matchmaking/matchmaker.ts';
import { canMeet, type Seeker, sortIntoPairs, type Waiting, windowOf } from '../matchmaking/pairing.ts';
import type { Services } from '../platform/services.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { closeWithError, dropReservations } from './internals/closing.ts';
import { answerRequests, MAX_MESSAGES_PER_SECOND } from './internals/incoming.ts';
import { type JoinOptions, Places } from './places.ts';

const MAX_WAITING = 1000;

export interface QueueContext extends QueueOptions {
  mode: string;
  services: Services;
  matchmaker: Matchmaker;
  onClosing(mode: string): void;
}

interface Place extends QueueClientData, Waiting {
  /** The deadline for confirming, set while the player is paired. */
  confirmBy?: number;
  rivalLeft: boolean;
  /** Why the player's last pairing got no table. The player is not paired again until `pairAfter`. */
  problem?: Refusal;
  pairAfter?: number;
}

type Member = Omit<Client, 'userData'> & { userData: Place };

/** One mode's queue. Colyseus sorts and groups the players each cycle, and this adds a ready check and seats pairs. */
export class RatedQueueRoom extends QueueRoom {
  override patchRate = 1000;
  override autoDispose = false;
  override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND;
  override maxPlayers = 2;
  /** By default, Colyseus pairs a player who has waited ten cycles without calling `compare`. */
  override maxWaitingCyclesForPriority = undefined;
  /** Removes Colyseus's own `confirm` handler, which closes the socket. */
  override messages = {} as QueueRoom['messages'];
  protected override compare = (place: QueueClientData, { clients }: QueueMatchGroup): boolean =>
    canPair(place as Place, clients[0].userData as Place);
  readonly places = new Places(MAX_WAITING, 'players in a queue');
  private context!: QueueContext;
  private closing = false;

  override onCreate(context: QueueContext): void {
    this.context = context;
    this.cycleTickInterval = context.services.timing.queueCycleMs;
    answerRequests(this, context.services.metrics, ['confirm'], (member: Member) => this.confirm(member));
    super.onCreate(context);
  }

  override onJoin(client: Client, { address }: JoinOptions): void {
    if (!this.places.take(client, address)) return client.leave(CloseCode.MAY_TRY_RECONNECT);
    const seeker = client.auth as Seeker;
    for (const other of this.members())
      if (other.userData.seeker.id === seeker.id) this.kickClient(other.sessionId, CLOSE_CODES.replaced);
    // Colyseus skips `compare` for a rank that is not positive.
    const place: Place = { seeker, rank: Math.max(1, seeker.rating), currentCycle: 0, rivalLeft: false };
    client.userData = place;
  }

  override onLeave(client: Client): void {
    this.places.free(client);
    const pair = client.userData ? pairOf(client as Member) : undefined;
    // A pair stays together once both have confirmed. A player who then disconnects is sent to the table on rejoining.
    if (pair && !pair.every(hasConfirmed)) this.unpair(pair);
  }

  override disconnect(closeCode?: number): Promise<unknown> {
    if (!this.closing) this.context.onClosing(this.context.mode);
    this.closing = true;
    dropReservations(this);
    return super.disconnect(closeCode);
  }

  override onUncaughtException(error: unknown): void {
    this.context.services.log.error({ err: error, mode: this.context.mode }, 'A queue failed.');
    closeWithError(this);
  }

  override redistributeClients(sorted: Client[]): QueueMatchGroup {
    const present = (sorted as Member[]).filter(({ state }) => state === ClientState.JOINED);
    return super.redistributeClients(sortIntoPairs(present, (a, b) => canPair(a.userData, b.userData)));
  }

  override processGroupsReady(): void {
    const now = steadyClock.now();
    for (const member of this.members()) {
      const pair = pairOf(member);
      if (!pair) continue;
      member.userData.confirmBy ??= now + this.context.services.timing.readyMs;
      if (now < member.userData.confirmBy) continue;
      for (const late of pair.filter((one) => !hasConfirmed(one)))
        this.kickClient(late.sessionId, CLOSE_CODES.notReady);
    }
    for (const member of this.members()) this.sendStatus(member);
  }

  private members(): Member[] {
    return (this.clients as Client[] as Member[]).filter(({ userData }) => userData !== undefined);
  }

  private async confirm(member: Member): Promise<Refusal | undefined> {
    const pair = pairOf(member);
    if (!pair) return new Refusal('not_paired', 'You have no rival yet.');
    if (hasConfirmed(member)) return undefined;
    member.userData.confirmed = true;
    this.sendStatus(member);
    if (pair.every(hasConfirmed)) await this.seat(pair);
    return undefined;
  }

  private async seat(pair: Member[]): Promise<void> {
    const seating = await this.context.matchmaker.seat(
      this.context.mode,
      pair.map(({ userData }) => userData.seeker),
    );
    for (const member of pair) {
      if ('seatLink' in seating) {
        this.sendStatus(member, { phase: 'seated', ...seating });
        this.kickClient(member.sessionId);
      } else if (seating.barred.includes(member.userData.seeker.id)) {
        // The client rejoins, which reloads the player's rated seat and daily limits from the database.
        this.kickClient(member.sessionId, CloseCode.MAY_TRY_RECONNECT);
      }
    }
    if ('barred' in seating) this.unpair(pair, seating.problem);
  }

  /** Returns a pair's remaining players to the queue, with the rating windows that they had. */
  private unpair(pair: Member[], problem?: Refusal): void {
    const pairAfter = problem && steadyClock.now() + this.context.services.timing.readyMs;
    const waiting = {
      group: undefined,
      confirmBy: undefined,
      confirmed: false,
      rivalLeft: true,
      problem,
      pairAfter,
    };
    for (const { userData } of pair) Object.assign(userData, waiting);
  }

  private sendStatus(member: Member, status = this.statusOf(member)): void {
    if (member.state === ClientState.JOINED) member.send('status', status);
  }

  private statusOf(member: Member): QueueStatus {
    const place = member.userData;
    const rival = pairOf(member)?.find((other) => other !== member);
    if (!rival) {
      const { seeker, rivalLeft, problem } = place;
      return {
        phase: 'waiting',
        rating: seeker.rating,
        window: windowOf(place),
        others: this.clients.length - 1,
        rivalLeft,
        ...(problem && { problem: { code: problem.code, message: problem.message } }),
      };
    }
    const { id, name, bot, account, rating, provisional } = rival.userData.seeker;
    return {
      phase: 'paired',
      rival: { id, name, bot, account, rating, provisional },
      msLeft: Math.max(0, place.confirmBy! - steadyClock.now()),
      confirmed: hasConfirmed(member),
    };
  }
}

function canPair(a: Place, b: Place): boolean {
  return canMeet(a, b) && [a, b].every(({ pairAfter }) => !pairAfter || pairAfter <= steadyClock.now());
}

function pairOf({ userData }: Member): Member[] | undefined {
  return userData.group?.ready ? (userData.group.clients as Member[]) : undefined;
}

function hasConfirmed({ userData }: Member): boolean {
  return userData.confirmed === true;
}
