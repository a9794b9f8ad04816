import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../shared/game/refusal.ts';
import { Api } from '../shared/protocol/api.ts';
import type { Credentials, Identity } from '../shared/protocol/messages.ts';
import { Saved } from './saved.ts';

/** The person at this browser. They become a guest the first time that they need an identity. */
class Visitor extends EventTarget {
  private readonly saved = new Saved<Credentials>('identity');
  readonly api = new Api(new URL(document.baseURI), (url, init) => fetch(url, init), this.saved.get()?.token);

  get name(): string | undefined {
    return this.saved.get()?.name;
  }

  async signIn(): Promise<Identity | Refusal> {
    // Another tab may have signed in since this one loaded.
    this.api.token = this.saved.get()?.token;
    const known = this.api.token ? await this.api.me() : undefined;
    if (known && !(known instanceof Refusal && known.code === 'unauthorized')) return known;

    const guest = await this.api.createGuest({ name: this.name });
    if (!(guest instanceof Refusal)) this.remember(guest);
    return guest;
  }

  async rename(name: string): Promise<Refusal | undefined> {
    const player = await this.signIn();
    const renamed = player instanceof Refusal ? player : await this.api.rename(name);
    if (renamed instanceof Refusal) return renamed;
    this.remember({ ...renamed, token: this.api.token! });
    return undefined;
  }

  private remember(credentials: Credentials): void {
    this.saved.set(credentials);
    this.api.token = credentials.token;
    this.dispatchEvent(new Event('change'));
  }
}

export const visitor = new Visitor();

export function useVisitorName(): string | undefined {
  const [name, setName] = useState(visitor.name);
  useEffect(() => {
    const update = (): void => setName(visitor.name);
    update();
    visitor.addEventListener('change', update);
    return () => visitor.removeEventListener('change', update);
  }, []);
  return name;
}
