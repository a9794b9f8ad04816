import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** Where a refusal was given. */
type Channel = 'http' | 'room' | 'upgrade';

/** The Prometheus metrics of one process. */
export class Metrics {
  readonly registry = new Registry();
  private readonly moves = this.histogram('move_seconds', 'From the arrival of a move to its reply.');
  private readonly commits = this.histogram('commit_seconds', 'How long a group of writes took to commit.');
  private readonly ticks = this.histogram('tick_lateness_seconds', 'How long after it was due a beat ran.');
  private readonly refusals = new Counter({
    name: 'lanternfall_refusals_total',
    help: 'Refusals, by where they were given and by code.',
    labelNames: ['channel', 'code'],
    registers: [this.registry],
  });

  /** Registers the metrics that are read at each scrape: room counts, socket counts and process statistics. */
  observeProcess(rooms: ReadonlyMap<string, ReadonlySet<{ clients: unknown[] }>>): void {
    // At the default precision, monitoring the event loop wakes an idle process 100 times a second.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    const registers = [this.registry];
    new Gauge({
      name: 'lanternfall_rooms',
      help: 'Open rooms, by kind.',
      labelNames: ['kind'],
      registers,
      collect() {
        for (const [kind, open] of rooms) this.set({ kind }, open.size);
      },
    });
    for (const [name, kind] of Object.entries({ players: 'play', spectators: 'watch', queued: 'queue' })) {
      new Gauge({
        name: `lanternfall_${name}`,
        help: `Sockets in ${kind} rooms.`,
        registers,
        collect() {
          this.set(
            rooms
              .get(kind)!
              .values()
              .reduce((sum, room) => sum + room.clients.length, 0),
          );
        },
      });
    }
  }

  timeMove<T>(answer: Promise<T>, start = performance.now()): Promise<T> {
    const observe = (): void => this.moves.observe((performance.now() - start) / 1000);
    answer.then(observe, observe);
    return answer;
  }

  committed(ms: number): void {
    this.commits.observe(ms / 1000);
  }

  /**
   * Returns a function that records how late one match's updates run, given the match time played so far and the clock.
   * Updates that a stall skipped are recorded too, or a long stall would count no more than a short one.
   */
  latenessTimer(from: number, intervalMs: number): (played: number, now: number) => void {
    let due = (Math.floor(from / intervalMs) + 1) * intervalMs;
    return (played, now) => {
      for (; due <= played; due += intervalMs) this.ticks.observe((now - due) / 1000);
    };
  }

  /** Codes are constants in the source and never client input, so the number of labels stays small. */
  refused(channel: Channel, code: string): void {
    this.refusals.inc({ channel, code });
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `lanternfall_${name}`, help, buckets: SECONDS, registers: [this.registry] });
  }
}
