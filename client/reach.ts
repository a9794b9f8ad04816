import { to } from './address.ts';

/** The statuses that a reverse proxy returns when the server is down. */
const GATEWAY_FAULTS = [502, 504];

/** Tracks whether the server responded to the latest request. `navigator.onLine` cannot detect a server outage. */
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
