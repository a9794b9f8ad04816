import { Refusal } from '../shared/game/refusal.ts';
import type { Credentials, Identity } from '../shared/protocol/messages.ts';
import { PlayersApi } from '../shared/protocol/players-api.ts';
import type { AccountCredentials } from '../shared/protocol/players.ts';
import { fullAddress } from './address.ts';
import { useChanges } from './hooks.ts';
import { reach } from './reach.ts';
import { Saved } from './saved.ts';

const SIGNED_OUT = new Refusal('signed_out', 'You have been signed out. Sign in again, or go on as a guest.');

/** The identity of this browser's user. A guest identity is created the first time that one is needed. */
class Visitor extends EventTarget {
  private readonly saved = new Saved<(Credentials & { lapsed?: true }) | null>('identity');
  /** The guest identity from before signing in to an account. Guests have no password, so it is kept for sign-out. */
  private readonly formerGuest = new Saved<Credentials | null>('former guest');
  private readonly deviceKey = new Saved<string>('device key');
  readonly api = new PlayersApi(
    new URL(fullAddress('')),
    (url, init) => reach.fetch(url, init),
    this.saved.get()?.token,
  );

  constructor() {
    super();
    // Signing in or out in one tab does so in all.
    addEventListener('storage', () => this.saved.get()?.token !== this.api.token && this.announce());
  }

  get player(): Identity | undefined {
    const saved = this.saved.get();
    return saved && !saved.lapsed ? saved : undefined;
  }

  /** The identity whose token the server has rejected. It stays until the user signs in or continues as a guest. */
  get lapsed(): Identity | undefined {
    const saved = this.saved.get();
    return saved?.lapsed && saved;
  }

  async signIn(): Promise<Identity | Refusal> {
    // Another tab may have signed in since this one loaded.
    const saved = this.saved.get();
    this.api.token = saved?.token;
    if (!saved) return this.adopt(await this.api.createGuest());

    const known = await this.api.me();
    if (this.saved.get()?.token !== saved.token) return this.signIn();
    if (known instanceof Refusal && known.code !== 'unauthorized') return known;
    const current = known instanceof Refusal ? { ...saved, lapsed: true as const } : { ...saved, ...known };
    if (JSON.stringify(current) !== JSON.stringify(saved)) this.remember(current);
    return known instanceof Refusal ? SIGNED_OUT : known;
  }

  async rename(name: string, password?: string): Promise<Identity | Refusal> {
    const player = await this.signIn();
    if (player instanceof Refusal) return player;
    const renamed = await (password === undefined
      ? this.api.rename(name)
      : this.api.renameAccount(name, password));
    return renamed instanceof Refusal ? renamed : this.adopt({ ...renamed, token: this.api.token! });
  }

  async register(name: string, password: string): Promise<Identity | Refusal> {
    const guest = await this.signIn();
    return guest instanceof Refusal ? guest : this.adopt(await this.api.register(name, password));
  }

  async enterAccount(name: string, password: string): Promise<Identity | Refusal> {
    const account = await this.api.signIn(name, password, this.deviceKey.get());
    if (!(account instanceof Refusal) && this.player?.account === false)
      this.formerGuest.set(this.saved.get()!);
    return this.adopt(account);
  }

  /** Stores the credentials from a response, and returns the response. A refusal is returned unchanged. */
  adopt<T extends Credentials | AccountCredentials>(answer: T | Refusal): T | Refusal {
    if (answer instanceof Refusal) return answer;
    if ('deviceKey' in answer) this.deviceKey.set(answer.deviceKey);
    this.remember(answer);
    return answer;
  }

  signOut(): void {
    const guest = this.formerGuest.get() ?? null;
    this.formerGuest.set(null);
    this.remember(guest);
  }

  private remember(credentials: Credentials | null): void {
    this.saved.set(credentials);
    this.announce();
  }

  private announce(): void {
    this.api.token = this.saved.get()?.token;
    this.dispatchEvent(new Event('change'));
  }
}

export const visitor = new Visitor();

export function useVisitor(): Visitor {
  useChanges(visitor);
  return visitor;
}
