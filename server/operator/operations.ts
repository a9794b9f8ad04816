import type { Directory } from '../rooms/directory.ts';
import type { Services } from '../services.ts';
import { steadyClock } from '../steady-clock.ts';
import { logFailure } from '../store/outage.ts';
import { sweep } from '../store/sweep.ts';
import { keepCensus } from './census.ts';
import { followClosures } from './closures.ts';
import { followMonitoring } from './monitor.ts';

/** Starts what each process does for its operator, before it has any room. Returns the way to stop it. */
export async function startOperations(
  { store, metrics, timing, log }: Services,
  directory: Directory,
): Promise<() => void> {
  metrics.observeProcess(keepCensus());
  store.writes.onCommit = (ms) => metrics.committed(ms);
  await Promise.all([followClosures(directory), followMonitoring()]);

  const stopping = new AbortController();
  const { signal } = stopping;
  const timer = setTimeout(() => {
    // With no room open, no game has a clock running or a result held back.
    if (directory.isEmpty) steadyClock.resync();
    void sweep(store, signal)
      .then((swept) => swept.tables + swept.guests > 0 && log.info(swept, 'Deleted what nobody had used.'))
      .catch((error: unknown) => signal.aborted || logFailure(log, error, 'The clean-up failed.'))
      .then(() => signal.aborted || timer.refresh());
  }, timing.sweepMs).unref();
  return () => {
    stopping.abort();
    clearTimeout(timer);
  };
}
