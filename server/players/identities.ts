import { jwtVerify, SignJWT } from 'jose';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Credentials, Identity } from '../../shared/protocol/messages.ts';
import { newId } from '../ids.ts';
import { findPlayer, insertPlayer, renamePlayer, signingKey } from '../store/players.ts';
import type { Store } from '../store/store.ts';
import { guestName } from './names.ts';

const ALGORITHM = 'HS256';

export const UNKNOWN_PLAYER = new Refusal(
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

  async createGuest(name: string | undefined, bot: boolean): Promise<Credentials> {
    const player = { id: newId(), name: name ?? guestName(), bot, account: false };
    await this.store.journal.run((transaction) => insertPlayer(transaction, player));
    const token = await new SignJWT()
      .setProtectedHeader({ alg: ALGORITHM })
      .setSubject(player.id)
      .sign(this.key);
    return { ...player, token };
  }

  async identify(token: string | undefined): Promise<Identity | Refusal> {
    const verified =
      token && (await jwtVerify(token, this.key, { algorithms: [ALGORITHM] }).catch(() => undefined));
    return (verified && (await findPlayer(this.store.queries, verified.payload.sub!))) || UNKNOWN_PLAYER;
  }

  async rename(player: Identity, name: string): Promise<Identity> {
    await this.store.journal.run((transaction) => renamePlayer(transaction, player.id, name));
    return { ...player, name };
  }
}
