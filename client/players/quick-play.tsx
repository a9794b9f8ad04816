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

/** Sits outside the router. The socket client is loaded only once somebody queues. */
export function QueueSlot(): JSX.Element | null {
  useChanges(queueing);
  return queueing.state === 'out' ? null : <LoadedBar key={queueing.joins} mode={queueing.mode} />;
}

function LoadedBar({ mode }: { mode: string }): JSX.Element | null {
  const loaded = useLoaded(() => import('./queue-bar.tsx'), '');
  return loaded ? <loaded.QueueBar mode={mode} /> : null;
}
