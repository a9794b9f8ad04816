import { to } from './address.ts';

/** What a proxy answers for a server that is not there. */
const GATEWAY_FAULTS = [502, 504];

/** Whether the server answered the latest request. `navigator.onLine` knows nothing of a server that is down. */
class Reach extends EventTarget {
  lost = false;

  async fetch(url: URL | string, init?: RequestInit): Promise<Response> {
    try {
      const response = await fetch(url, init);
      this.note(GATEWAY_FAULTS.includes(response.status));
      return response;
    } catch (error) {
      this.note(true);
      throw error;
    }
  }

  probe(): void {
    this.fetch(to('healthz')).catch(() => undefined);
  }

  private note(lost: boolean): void {
    if (lost === this.lost) return;
    this.lost = lost;
    this.dispatchEvent(new Event('change'));
  }
}

export const reach = new Reach();
