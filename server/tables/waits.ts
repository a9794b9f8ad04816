import { steadyClock } from '../platform/steady-clock.ts';
import { nextHostOf, replaceHost } from './commands.ts';
import type { LiveTable } from './live-table.ts';
import { isRated, occupied, people, soloSeatOf } from './table.ts';

/** The load of a connected player in a tick match, whose intents add work. A seat that the server plays has 1. */
const STEERED_FIELD_LOAD = 3;

/** Pauses or resumes the match, and starts or stops each timer, according to the table and who is connected. */
export function updateWaits(liveTable: LiveTable): void {
  const { table, attendance, timers, liveMatch, services } = liveTable;
  const { timing } = services;
  const absent = attendance.absent(table);
  const solo = soloSeatOf(table) !== undefined;

  liveMatch?.setPaused('host', table.pausedByHost);
  if (solo) liveMatch?.setPaused('players', absent.length > 0 || !attendance.anyone);
  else if (!attendance.anyone && (table.pausedByHost || attendance.haveAllLostConnection(table)))
    liveMatch?.setPaused('players', true);
  else if (absent.length === 0) liveMatch?.setPaused('players', false);
  const waiting = liveMatch?.isPausedFor('players') ?? false;
  const runs = holdSlot(liveTable, !waiting);
  liveMatch?.setPaused('busy', !waiting && !runs);

  // A paused match resumes a grace period after the first player reconnects, and is abandoned if nobody does.
  timers.track('grace', !solo && waiting && attendance.anyone, timing.graceMs, () => {
    liveMatch!.resume('players');
    liveTable.refresh();
  });
  const deserted = !!liveMatch && !runs && !attendance.anyone;
  timers.trackAbsence('abandon', deserted && !solo, timing.abandonMs, () =>
    liveTable.record({ at: liveMatch!.match.time, event: 'abandon' }),
  );

  // A suspended game leaves the public lists, which must not happen before spectators have seen it pause.
  const suspendMs = Math.max(timing.suspendMs, 1000 * table.house.delaySeconds);
  timers.track('suspend', deserted && solo, suspendMs, async () => {
    await liveTable.matchLog.suspend();
    liveTable.publish({ type: 'idle' });
  });

  // A player who stays disconnected from a rated game loses it. A rated game that does not begin in time is cancelled.
  table.seats.forEach((seat, index) => {
    const left = isRated(table) && !!liveMatch?.clock.running && absent.includes(seat!);
    timers.trackAbsence(`desert ${index}`, left, timing.forfeitMs, () => liveTable.resign(index));
  });
  const { beginBy = 0 } = table;
  timers.track('begin', beginBy > 0 && table.game === 0, Math.max(beginBy - steadyClock.now(), 0), () =>
    liveTable.publish({ type: 'idle' }),
  );

  const { host } = table.house;
  const hostAway = !!host && !attendance.has(host.id) && nextHostOf(liveTable) !== undefined;
  timers.track('host', hostAway, timing.hostAwayMs, () => replaceHost(liveTable, host!.id));
}

/** Requests a slot in `GameSlots` if `wanted`, and otherwise releases it. Returns whether the match may run now. */
function holdSlot(liveTable: LiveTable, wanted: boolean): boolean {
  const { table, attendance, liveMatch, services } = liveTable;
  if (!liveMatch || !wanted || liveTable.closed) {
    services.slots.release(liveTable);
    return !!liveMatch && wanted;
  }
  const seats = occupied(table);
  const addresses = attendance.addressesOf(seats);
  const load = liveMatch.match.mode.ticks
    ? seats.length + (STEERED_FIELD_LOAD - 1) * addresses.length
    : seats.length - people(table).length;
  return services.slots.request(liveTable, { addresses, load, onAdmitted: () => liveTable.refresh() });
}

/** Acts on conditions that have lasted too long, such as a player's absence. */
export class AbsenceTimers {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly liveTable: LiveTable;

  constructor(liveTable: LiveTable) {
    this.liveTable = liveTable;
  }

  /** Queues `act` once `holds` has been true for `ms`. A call with the same name and a false `holds` cancels it. */
  track(name: string, holds: boolean, ms: number, act: () => unknown): void {
    if (!holds || this.liveTable.closed) {
      clearTimeout(this.timers.get(name));
      this.timers.delete(name);
    } else if (!this.timers.has(name)) {
      // The condition may end while the task waits in the queue.
      const timer = setTimeout(
        () => this.liveTable.enqueue(() => this.timers.get(name) === timer && act()),
        ms,
      );
      this.timers.set(name, timer);
    }
  }

  /** Works like `track`, but restarts the timer if it expires during an outage that keeps players from joining. */
  trackAbsence(name: string, holds: boolean, ms: number, act: () => unknown): void {
    this.track(name, holds, ms, async () => {
      const timer = this.timers.get(name);
      const { node, store } = this.liveTable.services;
      const couldJoin = node.outage() === undefined && (await store.isHealthy());
      if (this.timers.get(name) === timer) return couldJoin ? act() : timer!.refresh();
    });
  }

  stop(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
