import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { QueueStatus } from '../../shared/protocol/players.ts';
import { QueueClient } from '../../shared/protocol/queue-client.ts';
import { listingOf } from '../catalogue.ts';
import { browserPlatform } from '../feeds/live.ts';
import { useLasting, useRedraw, useTitle } from '../hooks.ts';
import { Modal } from '../parts/modal.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { useGoToTable } from '../streamer.ts';
import { explain } from '../troubles.ts';
import { visitor } from '../visitor.ts';
import { LabelledName, ratingText } from './labels.tsx';
import { queueing } from './queueing.ts';

const SLOW_MS = 5000;
const STILL_TRYING = 'The queue is busy or out of reach. Still trying…';

export function QueueBar({ mode }: { mode: string }): JSX.Element {
  const goToTable = useGoToTable();
  const client = useQueueClient(mode);
  const { start, busy, problem: botProblem } = useStartTable();
  const { status, problem } = client ?? {};
  const slow = useLasting(!status, SLOW_MS);
  const seatLink = status?.phase === 'seated' && status.seatLink;
  useEffect(() => {
    if (!seatLink) return;
    queueing.leave();
    goToTable(seatLink);
  }, [seatLink]);
  useEffect(() => problem && queueing.drop(), [problem]);

  return (
    <aside class="queue-bar" aria-label="Quick play">
      <p role="status">
        <b>{listingOf(mode).title}</b> ·{' '}
        {explain(problem) || botProblem || (slow ? STILL_TRYING : describe(status))}
      </p>
      {problem && <button onClick={() => queueing.join(mode)}>Queue again</button>}
      {status?.phase === 'waiting' && (
        <button
          class="bot-offer"
          title="You keep your place in the queue."
          disabled={busy}
          onClick={() => start({ mode, bots: ['medium'] })}
        >
          Play a bot, unrated
        </button>
      )}
      <button onClick={() => queueing.leave()}>{problem ? 'Close' : 'Cancel'}</button>
      {status?.phase === 'paired' && <ReadyPrompt status={status} onConfirm={() => client!.confirm()} />}
    </aside>
  );
}

function useQueueClient(mode: string): QueueClient | undefined {
  const redraw = useRedraw();
  const [client, setClient] = useState<QueueClient>();
  useEffect(() => {
    const joined = new QueueClient({ ...browserPlatform(), api: visitor.api }, mode, redraw);
    // Rejoin when the identity changes, so that the place in the queue belongs to the player who is signed in now.
    const rejoin = (): void => void (joined.status && joined.rejoin());
    visitor.addEventListener('change', rejoin);
    setClient(joined);
    return () => {
      visitor.removeEventListener('change', rejoin);
      joined.close();
    };
  }, [mode]);
  return client;
}

function describe(status: QueueStatus | undefined): string {
  if (!status) return 'Joining the queue…';
  if (status.phase !== 'waiting') return 'A rival is here.';
  if (status.problem) return `${status.problem.message} You keep your place in the queue.`;
  if (status.rivalLeft) return 'No game this time. Still looking…';
  return status.others === 0
    ? 'Nobody else is waiting yet.'
    : `Looking for a rival rated ${status.rating} ± ${status.window}…`;
}

interface PromptProps {
  status: Extract<QueueStatus, { phase: 'paired' }>;
  onConfirm: () => void;
}

function ReadyPrompt({ status: { rival, msLeft, confirmed }, onConfirm }: PromptProps): JSX.Element {
  useTitle('A rival is here');
  return (
    <Modal label="Ready?" onClose={() => queueing.leave()}>
      {/* The focus starts here, so that a key meant for a game against a bot does not press a button. */}
      <div class="stack" tabIndex={-1} autofocus>
        <h2 class="headline">A rival is here</h2>
        <p>
          <LabelledName player={rival} /> · {ratingText(rival)}
        </p>
        <p class="detail">
          This game is rated, and leaving it is a loss.{' '}
          <span role="timer">{Math.ceil(msLeft / 1000)} s to answer.</span>
        </p>
        <div class="actions">
          <button class="primary" disabled={confirmed} onClick={onConfirm}>
            {confirmed ? 'Waiting for them…' : 'Ready'}
          </button>
          <button onClick={() => queueing.leave()}>Leave the queue</button>
        </div>
      </div>
    </Modal>
  );
}
