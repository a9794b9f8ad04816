import { createSigner, createVerifier } from 'fast-jwt';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Credentials, Identity } from '../../shared/protocol/messages.ts';
import { newId } from '../platform/ids.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { Store } from '../platform/store.ts';
import { NAME_TAKEN } from './names.ts';
import {
  findTokenHolder,
  insertPlayer,
  isNameTaken,
  markSeen,
  renameGuest,
  signingKey,
  unusedGuestName,
} from './store.ts';

const ALGORITHM = 'HS256';
/** How often a player's last visit is stored. A recent visit protects a guest from the clean-up. */
const SEEN_MS = 24 * 60 * 60_000;

export const BANNED = new Refusal('banned', "This server's operator has banned you.");
const NEEDS_PASSWORD = new Refusal(
  'forbidden',
  'An account signs in by its name. Change it at PATCH /api/me/account.',
);
const UNKNOWN_PLAYER = new Refusal(
  'unauthorized',
  'This needs a valid token. Get one from POST /api/guests.',
);

interface Claims {
  sub: string;
  generation: number;
}

/** Creates guests, and issues and verifies the signed tokens that identify players. */
export class Identities {
  private readonly sign: (claims: Claims) => string;
  private readonly verify: (token: string) => Claims;
  private readonly store: Store;

  private constructor(store: Store, key: Buffer) {
    this.store = store;
    this.sign = createSigner({ key, algorithm: ALGORITHM, noTimestamp: true });
    this.verify = createVerifier({ key, algorithms: [ALGORITHM] });
  }

  static async open(store: Store): Promise<Identities> {
    return new Identities(store, await signingKey(store.queries));
  }

  async createGuest(name: string | undefined, bot: boolean): Promise<Credentials | Refusal> {
    const id = newId();
    const player = await this.store.writes.run(async (transaction) => {
      if (name !== undefined && (await isNameTaken(transaction, name))) return NAME_TAKEN;
      const guest = { id, name: name ?? (await unusedGuestName(transaction)), bot, account: false };
      await insertPlayer(transaction, guest);
      return guest;
    });
    return player instanceof Refusal ? player : this.issue(player, 0);
  }

  /** The token is valid until the player's stored generation changes. */
  issue(player: Identity, generation: number): Credentials {
    return { ...player, token: this.sign({ sub: player.id, generation }) };
  }

  async identify(token = ''): Promise<Identity | Refusal> {
    let claims: Claims;
    try {
      claims = this.verify(token);
    } catch {
      return UNKNOWN_PLAYER;
    }
    const { queries, writes } = this.store;
    const holder = await findTokenHolder(queries, claims.sub);
    if (!holder || holder.generation !== claims.generation) return UNKNOWN_PLAYER;
    if (holder.banned) return BANNED;
    // The write is not awaited. If it fails, the player's next request retries it.
    if ((holder.seenAt ?? Infinity) < steadyClock.now() - SEEN_MS && !writes.stalled)
      this.store.writeInBackground(
        (transaction) => markSeen(transaction, claims.sub),
        'A visit was not stored.',
      );
    return holder.player;
  }

  async rename(guest: Identity, name: string): Promise<Identity | Refusal> {
    if (guest.account) return NEEDS_PASSWORD;
    return this.store.writes.run(async (transaction) => {
      if (await isNameTaken(transaction, name)) return NAME_TAKEN;
      await renameGuest(transaction, 'id', guest.id, name);
      return { ...guest, name };
    });
  }
}
