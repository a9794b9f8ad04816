import { jwtVerify, SignJWT } from 'jose';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Credentials, Identity } from '../../shared/protocol/messages.ts';
import { newId } from '../ids.ts';
import {
  findPlayer,
  insertPlayer,
  isNameTaken,
  renameGuest,
  signingKey,
  unusedGuestName,
} from '../store/players.ts';
import type { Store } from '../store/store.ts';
import { NAME_TAKEN } from './names.ts';

const ALGORITHM = 'HS256';

const NEEDS_PASSWORD = new Refusal(
  'forbidden',
  'An account signs in by its name. Change it at PATCH /api/me/account.',
);
const UNKNOWN_PLAYER = new Refusal(
  'unauthorized',
  'This needs a valid token. Get one from POST /api/guests.',
);

/** Issues and checks the signed tokens that seats belong to. */
export class Identities {
  private constructor(
    private readonly store: Store,
    private readonly key: CryptoKey,
  ) {}

  static async open(store: Store): Promise<Identities> {
    const bytes = Uint8Array.from(await signingKey(store.queries));
    const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, [
      'sign',
      'verify',
    ]);
    return new Identities(store, key);
  }

  async createGuest(name: string | undefined, bot: boolean): Promise<Credentials | Refusal> {
    const id = newId();
    const player = await this.store.journal.run(async (transaction) => {
      if (name !== undefined && (await isNameTaken(transaction, name))) return NAME_TAKEN;
      const guest = { id, name: name ?? (await unusedGuestName(transaction)), bot, account: false };
      await insertPlayer(transaction, guest);
      return guest;
    });
    return player instanceof Refusal ? player : this.issue(player, 0);
  }

  /** The token is good for as long as the player's stored generation is this one. */
  async issue(player: Identity, generation: number): Promise<Credentials> {
    const token = await new SignJWT({ generation })
      .setProtectedHeader({ alg: ALGORITHM })
      .setSubject(player.id)
      .sign(this.key);
    return { ...player, token };
  }

  async identify(token: string | undefined): Promise<Identity | Refusal> {
    const verified =
      token && (await jwtVerify(token, this.key, { algorithms: [ALGORITHM] }).catch(() => undefined));
    if (!verified) return UNKNOWN_PLAYER;
    const { sub, generation } = verified.payload;
    return (await findPlayer(this.store.queries, sub!, Number(generation))) ?? UNKNOWN_PLAYER;
  }

  async rename(guest: Identity, name: string): Promise<Identity | Refusal> {
    if (guest.account) return NEEDS_PASSWORD;
    return this.store.journal.run(async (transaction) => {
      if (await isNameTaken(transaction, name)) return NAME_TAKEN;
      await renameGuest(transaction, 'id', guest.id, name);
      return { ...guest, name };
    });
  }
}
