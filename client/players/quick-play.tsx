import type { JSX } from 'preact';
import { useChanges, useLoaded } from '../hooks.ts';
import { queueing } from './queueing.ts';

export function QuickPlay({
  mode,
  label = 'Quick play, rated',
}: {
  mode: string;
  label?: string;
}): JSX.Element {
  useChanges(queueing);
  const waiting = queueing.state === 'waiting' && queueing.mode === mode;
  return (
    <button disabled={waiting} onClick={() => queueing.join(mode)}>
      {waiting ? 'In the queue' : label}
    </button>
  );
}

/** Holds the queue bar outside the router, so that it survives navigation. Its code is loaded on first use. */
export function QueueSlot(): JSX.Element | null {
  useChanges(queueing);
  return queueing.state === 'out' ? null : <LoadedBar key={queueing.joins} mode={queueing.mode} />;
}

function LoadedBar({ mode }: { mode: string }): JSX.Element | null {
  const loaded = useLoaded(() => import('./queue-bar.tsx'), '');
  return loaded ? <loaded.QueueBar mode={mode} /> : null;
}
