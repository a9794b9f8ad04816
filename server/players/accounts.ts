import { Refusal } from '../../shared/game/refusal.ts';
import { hashText } from '../../shared/game/seed.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { AccountCredentials } from '../../shared/protocol/players.ts';
import type { Queries } from '../platform/schema.ts';
import type { Store } from '../platform/store.ts';
import { BANNED, type Identities } from './identities.ts';
import { NAME_TAKEN, nameKey } from './names.ts';
import type { PasswordLimits } from './password-limits.ts';
import { Passwords } from './passwords.ts';
import {
  type Account,
  type AccountChange,
  deletePlayer,
  findAccount,
  lockPlayers,
  nameAccount,
  revokeTokens,
} from './store.ts';

const UNIQUE_VIOLATION = '23505';

const WRONG_SIGN_IN = new Refusal('unauthorized', 'No account has this name and password.');
const WRONG_PASSWORD = new Refusal('wrong_password', 'That is not your password.');
const GUEST = new Refusal('forbidden', 'This needs an account. Choose a password first.');

interface SignIn {
  name: string;
  password: string;
  deviceKey?: string;
}

/** A player whose tokens have been revoked. `erased` means that their name must be removed too. */
export interface SignOut {
  playerId: string;
  erased: boolean;
}

/** What other features do when an account changes. */
export interface AccountHooks {
  /** Runs in the transaction that deletes the account or makes it a bot, and can refuse that. */
  checkLeaving: (transaction: Queries, playerId: string) => Promise<Refusal | undefined>;
  onSignOut: (signOut: SignOut) => void;
  /** These run in order, before the account itself is deleted. */
  onDelete: ((playerId: string) => Promise<void>)[];
}

/** Handles registration, sign-in, and every other operation that needs a password or revokes tokens. */
export class Accounts {
  private readonly passwords = new Passwords();
  private readonly store: Store;
  private readonly identities: Identities;
  private readonly passwordLimits: PasswordLimits;
  private readonly hooks: AccountHooks;

  constructor(store: Store, identities: Identities, passwordLimits: PasswordLimits, hooks: AccountHooks) {
    this.store = store;
    this.identities = identities;
    this.passwordLimits = passwordLimits;
    this.hooks = hooks;
  }

  /** Turns a guest into an account. The id is unchanged, so the player keeps their matches, ratings and tokens. */
  async register(guest: Identity, name: string, password: string): Promise<AccountCredentials | Refusal> {
    if (guest.account) return new Refusal('forbidden', 'You already have an account.');
    const hash = await this.passwords.hash(password);
    if (hash instanceof Refusal) return hash;
    return this.credentials(await this.name(guest.id, name, hash));
  }

  async signIn(
    { name, password, deviceKey }: SignIn,
    address: string,
  ): Promise<AccountCredentials | Refusal> {
    const login = nameKey(name);
    const account = await findAccount(this.store.queries, 'login', login);
    const known = account && deviceKey && hashText(deviceKey) === hashText(deviceKeyOf(account));
    // The key includes the generation, so a password reset also clears the count of wrong guesses.
    const target = `${account?.generation ?? 0} ${login}`;
    const right = await this.passwordLimits.attempt(target, known ? 'known device' : { address }, () =>
      this.passwords.matches(password, account?.hash),
    );
    if (right !== true) return right || WRONG_SIGN_IN;
    return account!.banned ? BANNED : this.credentials(account!);
  }

  /** Requires the password, because the name is used to sign in and a stolen token alone must not change it. */
  async rename(player: Identity, name: string, password: string): Promise<Identity | Refusal> {
    const account = await this.confirm(player, password);
    if (account instanceof Refusal) return account;
    const renamed = await this.name(player.id, name, account.hash);
    return renamed instanceof Refusal ? renamed : renamed.player;
  }

  async changePassword(
    player: Identity,
    password: string,
    next: string,
  ): Promise<AccountCredentials | Refusal> {
    const account = await this.confirm(player, password);
    if (account instanceof Refusal) return account;
    const hash = await this.passwords.hash(next);
    return hash instanceof Refusal ? hash : this.credentials(await this.revoke(account, { hash }));
  }

  /** Sets a password without the old one. Only the operator may do this. */
  async resetPassword({ id }: Identity, password: string): Promise<Refusal | undefined> {
    const account = await findAccount(this.store.queries, 'id', id);
    if (!account) return new Refusal('forbidden', 'That player is a guest, and has no password.');
    const hash = await this.passwords.hash(password);
    const revoked = hash instanceof Refusal ? hash : await this.revoke(account, { hash });
    return revoked instanceof Refusal ? revoked : undefined;
  }

  /** Marks the account as a bot, permanently. Calling it again replaces the token. */
  async becomeBot(player: Identity, password: string): Promise<AccountCredentials | Refusal> {
    const account = await this.confirm(player, password);
    return account instanceof Refusal ? account : this.credentials(await this.revoke(account, { bot: true }));
  }

  async signOutEverywhere({ id }: Identity): Promise<object | Refusal> {
    const account = await findAccount(this.store.queries, 'id', id);
    const revoked = account ? await this.revoke(account, {}) : GUEST;
    return revoked instanceof Refusal ? revoked : {};
  }

  /** Revokes the player's tokens first, so that they cannot start a match that would store their name again. */
  async delete(player: Identity, password: string): Promise<object | Refusal> {
    const account = await this.confirm(player, password);
    const revoked = account instanceof Refusal ? account : await this.revoke(account, { erased: true });
    if (revoked instanceof Refusal) return revoked;
    for (const hook of this.hooks.onDelete) await hook(player.id);
    // The account row is deleted last, so that a deletion interrupted by a crash can be requested again.
    await this.store.writes.run((transaction) => deletePlayer(transaction, player.id));
    return {};
  }

  /** Two processes can both find a name free, and then the database refuses the second. */
  private name(id: string, name: string, hash: string): Promise<Account | Refusal> {
    return this.store.writes
      .run((db) => nameAccount(db, id, name, hash))
      .catch((error: Error & { code?: string }) => {
        if (error.code === UNIQUE_VIOLATION) return NAME_TAKEN;
        throw error;
      });
  }

  private async confirm({ id }: Identity, password: string): Promise<Account | Refusal> {
    const account = await findAccount(this.store.queries, 'id', id);
    if (!account) return GUEST;
    const right = await this.passwordLimits.attempt(id, 'signed in', () =>
      this.passwords.matches(password, account.hash),
    );
    return right === true ? account : right || WRONG_PASSWORD;
  }

  private async revoke(account: Account, change: AccountChange): Promise<Account | Refusal> {
    const revoked = await this.store.writes.run(async (transaction) => {
      const { id } = account.player;
      await lockPlayers(transaction, [id]);
      const refusal = (change.bot ?? change.erased) && (await this.hooks.checkLeaving(transaction, id));
      return refusal ?? revokeTokens(transaction, account, change);
    });
    if (!(revoked instanceof Refusal))
      this.hooks.onSignOut({ playerId: account.player.id, erased: !!change.erased });
    return revoked;
  }

  private credentials(account: Account | Refusal): AccountCredentials | Refusal {
    if (account instanceof Refusal) return account;
    return {
      ...this.identities.issue(account.player, account.generation),
      deviceKey: deviceKeyOf(account),
    };
  }
}

/** Derived from the salted hash, so the key reveals nothing about the password and changes when the password does. */
function deviceKeyOf({ hash }: Account): string {
  return hashText(`device ${hash}`);
}
