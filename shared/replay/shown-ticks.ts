import type { Entry } from '../game/entry.ts';
import { Match, type Setup } from '../game/match.ts';
import type { TickField, Ticking, View } from '../game/mode.ts';
import { hashText } from '../game/seed.ts';
import { REWIND_TICKS } from '../game/ticks.ts';

/** Identifies a player's client. Unlike spectators, players are shown ticks before those ticks are stored. */
export interface Viewer {
  seat: number;
  /** A number that changes on each reconnection. */
  connection: number;
}

interface ShownTick {
  tick: number;
  digest: string;
}

/** What one player has been shown of one field. */
interface FieldHistory {
  connection: number;
  /** Shown ticks that may not be stored yet, so a server crash could still undo them. */
  recent: ShownTick[];
  /** The latest tick that must already be stored. The field may never be rewound to before it. */
  storedTo: number;
}

/** Records what clients were shown of each field in a tick-driven match, for the fairness check. */
export class ShownTicks {
  /** How many times a field differed from an earlier view of the same tick, or was rewound too far. */
  private contradictions = 0;
  /** The digests of shown ticks that must appear in the log, keyed by seat and tick. */
  private readonly stored = new Map<string, string>();
  private readonly histories = new Map<string, FieldHistory>();
  private readonly ticks: Ticking;

  constructor(ticks: Ticking) {
    this.ticks = ticks;
  }

  /** Records a view. It counts as already stored if it has no `viewer`, or is the `final` view of the match. */
  see(view: View, final: boolean, viewer?: Viewer): void {
    for (const [seat, shown] of view.seats.entries()) {
      const field = this.ticks.restore(shown);
      const shownTick = { tick: field.tick, digest: this.digest(field) };
      for (const { tick, digest } of viewer
        ? this.recordShown(viewer, seat, shownTick, final)
        : [shownTick]) {
        const key = `${seat}/${tick}`;
        if ((this.stored.get(key) ?? digest) !== digest) this.contradictions++;
        this.stored.set(key, digest);
      }
    }
  }

  /** Whether replaying the log one tick at a time reproduces every field that was shown and must have been stored. */
  agreeWith(setup: Setup, log: readonly Entry[]): boolean {
    const match = new Match(setup);
    const unconfirmed = new Map(this.stored);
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

  /**
   * Records a tick shown to a player, and returns the shown ticks that a crash can no longer undo. Recent ticks from an
   * earlier connection are discarded, because a crash may have caused the disconnect.
   */
  private recordShown(
    { seat: owner, connection }: Viewer,
    seat: number,
    latest: ShownTick,
    final: boolean,
  ): ShownTick[] {
    const key = `${owner}/${seat}`;
    const history = this.histories.get(key) ?? { connection, recent: [], storedTo: 0 };
    const earlier = history.connection === connection ? history.recent : [];
    if (latest.tick < (earlier.at(-1)?.tick ?? history.storedTo)) this.contradictions++;

    const storedTo = Math.max(history.storedTo, latest.tick - (final ? 0 : REWIND_TICKS));
    // A paused field is shown repeatedly, and needs to be recorded only once.
    const shown = earlier.at(-1)?.digest === latest.digest ? earlier : [...earlier, latest];
    this.histories.set(key, { connection, recent: shown.filter(({ tick }) => tick > storedTo), storedTo });
    return shown.filter(({ tick }) => tick <= storedTo);
  }

  private digest(field: TickField): string {
    return hashText(this.ticks.describe(field));
  }
}
