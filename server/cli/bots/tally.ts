import { createHistogram } from 'node:perf_hooks';
import { Refusal } from '../../../shared/game/refusal.ts';
import type { TableClient } from '../../../shared/protocol/table-client.ts';

/** Refusals that a correct client gets when its move races with a timeout, a pause, an attack or a disconnect. */
const EXPECTED_REFUSALS = ['stale', 'late', 'paused', 'stunned', 'unreachable', 'unavailable'];

export interface LoadReport {
  inputs: number;
  /** Matches played to their end. Matches resigned at the end of the run are verified but not counted. */
  finished: number;
  errors: number;
  desyncs: number;
  reconnects: number;
  p50Ms: number;
  p99Ms: number;
  /** How often each kind of error or desync happened. */
  causes: Record<string, number>;
}

/** Collects the counts, errors and latencies of a load test. */
export class Tally {
  readonly counts = { inputs: 0, finished: 0, errors: 0, desyncs: 0, reconnects: 0 };
  private readonly causes: Record<string, number> = {};
  private readonly latency = createHistogram();

  report(): LoadReport {
    const ms = (percentile: number): number => Math.round(this.latency.percentile(percentile) / 100) / 10;
    return { ...this.counts, p50Ms: ms(50), p99Ms: ms(99), causes: this.causes };
  }

  countVerdict({ verdict, seat }: TableClient): void {
    if (verdict instanceof Refusal) this.countFault('desyncs', verdict.message);
    else if (seat !== undefined && verdict !== 'verified')
      this.countFault('errors', "A player's contribution was lost.");
  }

  countReply(refusal: Refusal | undefined, ms: number): void {
    if (!refusal) {
      this.counts.inputs++;
      this.latency.record(Math.ceil(ms * 1000));
    } else if (!EXPECTED_REFUSALS.includes(refusal.code)) {
      this.countFault('errors', `A move was refused: ${refusal.code}.`);
    }
  }

  countFault(kind: 'errors' | 'desyncs', cause: string): void {
    this.counts[kind]++;
    this.causes[cause] = (this.causes[cause] ?? 0) + 1;
  }
}
