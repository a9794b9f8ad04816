import type { Entry } from '../game/entry.ts';
import { Match, type Setup } from '../game/match.ts';
import type { TickField, Ticking, View } from '../game/mode.ts';
import { hashText } from '../game/seed.ts';
import { REWIND_TICKS } from '../game/ticks.ts';

/** A player's client, which is shown ticks before they are stored. */
export interface Viewer {
  seat: number;
  /** Changes each time it joins again. */
  connection: number;
}

interface ShownTick {
  tick: number;
  digest: string;
}

/** One field as one player has been shown it. */
interface Thread {
  connection: number;
  /** So recent that a crash may still take them back. */
  recent: ShownTick[];
  /** The tick that no crash may go back beyond. */
  floor: number;
}

/** What clients were shown of a tick-driven match's fields, by seat and tick. */
export class ShownTicks {
  /** How many times a field differed from one already shown at its tick, or went back too far. */
  private contradictions = 0;
  private readonly firm = new Map<string, string>();
  private readonly threads = new Map<string, Thread>();
  private readonly ticks: Ticking;

  constructor(ticks: Ticking) {
    this.ticks = ticks;
  }

  /** Without a `viewer`, the view is of what is stored. So is a `final` one, and all that led up to it. */
  see(view: View, final: boolean, viewer?: Viewer): void {
    for (const [seat, shown] of view.seats.entries()) {
      const field = this.ticks.restore(shown);
      const shownTick = { tick: field.tick, digest: this.digest(field) };
      for (const { tick, digest } of viewer ? this.ripen(viewer, seat, shownTick, final) : [shownTick]) {
        const key = `${seat}/${tick}`;
        if ((this.firm.get(key) ?? digest) !== digest) this.contradictions++;
        this.firm.set(key, digest);
      }
    }
  }

  /** Whether the log, played a tick at a time, passes through all that was shown. */
  agreeWith(setup: Setup, log: readonly Entry[]): boolean {
    const match = new Match(setup);
    const unconfirmed = new Map(this.firm);
    const confirm = (seat: number): void => {
      const field = match.field(seat);
      const key = `${seat}/${field.tick}`;
      if (unconfirmed.has(key) && unconfirmed.get(key) === this.digest(field)) unconfirmed.delete(key);
    };
    const confirmAll = (): void => match.view().seats.forEach((_, seat) => confirm(seat));
    confirmAll();
    for (const entry of log) {
      if (!('input' in entry)) {
        match.apply(entry);
        confirmAll();
        continue;
      }
      for (const input of entry.input as string) {
        match.apply({ ...entry, input });
        confirm(entry.seat);
      }
    }
    return unconfirmed.size === 0 && this.contradictions === 0;
  }

  /** Returns the sightings that can no longer be taken back. Those cut off by a lost connection never are. */
  private ripen(
    { seat: owner, connection }: Viewer,
    seat: number,
    latest: ShownTick,
    final: boolean,
  ): ShownTick[] {
    const key = `${owner}/${seat}`;
    const thread = this.threads.get(key) ?? { connection, recent: [], floor: 0 };
    const earlier = thread.connection === connection ? thread.recent : [];
    if (latest.tick < (earlier.at(-1)?.tick ?? thread.floor)) this.contradictions++;

    const floor = Math.max(thread.floor, latest.tick - (final ? 0 : REWIND_TICKS));
    // A paused field is shown again and again, and one sighting of it is enough.
    const shown = earlier.at(-1)?.digest === latest.digest ? earlier : [...earlier, latest];
    this.threads.set(key, { connection, recent: shown.filter(({ tick }) => tick > floor), floor });
    return shown.filter(({ tick }) => tick <= floor);
  }

  private digest(field: TickField): string {
    return hashText(this.ticks.describe(field));
  }
}
