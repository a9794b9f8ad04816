import { steadyClock } from '../platform/steady-clock.ts';
import { nextHostOf, replaceHost } from './commands.ts';
import type { LiveTable } from './live-table.ts';
import { isRated, occupied, people, soloSeatOf } from './table.ts';

/** The load of a connected player in a tick match, whose intents add work. A seat that the server plays has 1. */
const STEERED_FIELD_LOAD = 3;

/** Pauses or resumes the match, and starts or stops each timer, according to the table and who is connected. */
export function updateWaits(live: LiveTable): void {
  const { table, attendance, timers, playing, services } = live;
  const { timing } = services;
  const absent = attendance.absent(table);
  const solo = soloSeatOf(table) !== undefined;

  playing?.setPaused('host', table.pausedByHost);
  if (solo) playing?.setPaused('players', absent.length > 0 || !attendance.anyone);
  else if (!attendance.anyone && (table.pausedByHost || attendance.haveAllLostConnection(table)))
    playing?.setPaused('players', true);
  else if (absent.length === 0) playing?.setPaused('players', false);
  const waiting = playing?.isPausedFor('players') ?? false;
  const runs = holdSlot(live, !waiting);
  playing?.setPaused('busy', !waiting && !runs);

  // A paused match resumes a grace period after the first player reconnects, and is abandoned if nobody does.
  timers.track('grace', !solo && waiting && attendance.anyone, timing.graceMs, () => {
    playing!.resume('players');
    live.refresh();
  });
  const deserted = !!playing && !runs && !attendance.anyone;
  timers.trackAbsence('abandon', deserted && !solo, timing.abandonMs, () =>
    live.record({ at: playing!.match.time, event: 'abandon' }),
  );

  // A suspended game leaves the public lists, which must not happen before spectators have seen it pause.
  const suspendMs = Math.max(timing.suspendMs, 1000 * table.house.delaySeconds);
  timers.track('suspend', deserted && solo, suspendMs, async () => {
    await live.matchLog.suspend();
    live.publish({ type: 'idle' });
  });

  // A player who stays disconnected from a rated game loses it. A rated game that does not begin in time is cancelled.
  table.seats.forEach((seat, index) => {
    const left = isRated(table) && !!playing?.clock.running && absent.includes(seat!);
    timers.trackAbsence(`desert ${index}`, left, timing.forfeitMs, () => live.resign(index));
  });
  const { beginBy = 0 } = table;
  timers.track('begin', beginBy > 0 && table.game === 0, Math.max(beginBy - steadyClock.now(), 0), () =>
    live.publish({ type: 'idle' }),
  );

  const { host } = table.house;
  const hostAway = !!host && !attendance.has(host.id) && nextHostOf(live) !== undefined;
  timers.track('host', hostAway, timing.hostAwayMs, () => replaceHost(live, host!.id));
}

/** Requests a slot in `GameSlots` if `wanted`, and otherwise releases it. Returns whether the match may run now. */
function holdSlot(live: LiveTable, wanted: boolean): boolean {
  const { table, attendance, playing, services } = live;
  if (!playing || !wanted || live.closed) {
    services.slots.release(live);
    return !!playing && wanted;
  }
  const seats = occupied(table);
  const addresses = attendance.addressesOf(seats);
  const load = playing.match.mode.ticks
    ? seats.length + (STEERED_FIELD_LOAD - 1) * addresses.length
    : seats.length - people(table).length;
  return services.slots.request(live, { addresses, load, onAdmitted: () => live.refresh() });
}

/** Acts on conditions that have lasted too long, such as a player's absence. */
export class AbsenceTimers {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly live: LiveTable;

  constructor(live: LiveTable) {
    this.live = live;
  }

  /** Queues `act` once `holds` has been true for `ms`. A call with the same name and a false `holds` cancels it. */
  track(name: string, holds: boolean, ms: number, act: () => unknown): void {
    if (!holds || this.live.closed) {
      clearTimeout(this.timers.get(name));
      this.timers.delete(name);
    } else if (!this.timers.has(name)) {
      // The condition may end while the task waits in the queue.
      const timer = setTimeout(() => this.live.enqueue(() => this.timers.get(name) === timer && act()), ms);
      this.timers.set(name, timer);
    }
  }

  /** Works like `track`, but restarts the timer if it expires during an outage that keeps players from joining. */
  trackAbsence(name: string, holds: boolean, ms: number, act: () => unknown): void {
    this.track(name, holds, ms, async () => {
      const timer = this.timers.get(name);
      const { node, store } = this.live.services;
      const couldJoin = node.outage() === undefined && (await store.isHealthy());
      if (this.timers.get(name) === timer) return couldJoin ? act() : timer!.refresh();
    });
  }

  stop(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
