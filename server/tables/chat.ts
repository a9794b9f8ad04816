import { parse, Refusal } from '../../shared/game/refusal.ts';
import { lineSchema } from '../../shared/game/text.ts';
import { type ChatLine, type Identity, MAX_CHAT_LENGTH } from '../../shared/protocol/messages.ts';
import type { Limiter, NewLimiter } from '../platform/rate-limits.ts';
import { KICKED } from './seating.ts';
import type { Table } from './table.ts';

const KEPT_LINES = 30;
const PER_PLAYER = { points: 5, duration: 10 };
/** Limits how much chat each client in a crowded room has to download. */
const PER_ROOM = { points: 50, duration: 10 };

const textSchema = lineSchema('A message', MAX_CHAT_LENGTH);

/** The chat rate limits. All rooms share them, so joining another room does not reset a player's count. */
export class ChatLimits {
  private readonly players: Limiter;
  private readonly rooms: Limiter;

  constructor(newLimiter: NewLimiter) {
    this.players = newLimiter('chat', PER_PLAYER);
    this.rooms = newLimiter('room chat', PER_ROOM);
  }

  async allow(playerId: string, roomId: string): Promise<boolean> {
    try {
      await this.players.consume(playerId);
      await this.rooms.consume(roomId);
      return true;
    } catch {
      return false;
    }
  }
}

type Broadcast = (type: 'chat' | 'erased', payload: unknown) => void;

/** One room's chat. It is kept only in memory. */
export class Chat {
  /** The latest lines, which are sent to each client that joins. */
  lines: ChatLine[] = [];
  private readonly roomId: string;
  private readonly broadcast: Broadcast;
  private readonly limits: ChatLimits;

  constructor(roomId: string, limits: ChatLimits, broadcast: Broadcast) {
    this.roomId = roomId;
    this.broadcast = broadcast;
    this.limits = limits;
  }

  async compose(
    speaker: Identity | undefined,
    payload: unknown,
    { house, kicked }: Pick<Table, 'house' | 'kicked'>,
    spectator: boolean,
  ): Promise<ChatLine | Refusal> {
    if (!speaker) return new Refusal('unauthorized', 'Join with a token to chat.');
    if (kicked.includes(speaker.id)) return KICKED;
    if (house.muted.includes(speaker.id)) return new Refusal('muted', 'The host has muted you.');
    const text = parse(textSchema, payload);
    if (text instanceof Refusal) return text;
    if (!(await this.limits.allow(speaker.id, this.roomId)))
      return new Refusal('rate_limited', 'Chat is too fast. Wait a few seconds.');
    return {
      id: speaker.id,
      name: speaker.name,
      bot: speaker.bot,
      account: speaker.account,
      spectator,
      text,
    };
  }

  say(line: ChatLine): void {
    if (this.lines.push(line) > KEPT_LINES) this.lines.shift();
    this.broadcast('chat', [line]);
  }

  /** Removes a deleted account's lines, and tells the clients to remove them too. */
  erase(playerId: string): void {
    if (!this.lines.some(({ id }) => id === playerId)) return;
    this.lines = this.lines.filter(({ id }) => id !== playerId);
    this.broadcast('erased', playerId);
  }
}
