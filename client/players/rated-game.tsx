import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { tableSettingsOf, type TableState } from '../../shared/protocol/state.ts';
import { to } from '../address.ts';
import { useLoaded } from '../hooks.ts';
import { Notice } from '../parts/notice.tsx';
import { visitor } from '../visitor.ts';
import { Change, LabelledName, ratingText } from './labels.tsx';
import { queueing } from './queueing.ts';
import { QuickPlay } from './quick-play.tsx';

/** Shows how the finished game changed its players' ratings. */
export function RatingChanges({ state }: { state: TableState }): JSX.Element | null {
  if (!tableSettingsOf(state).rated) return null;
  return state.game === 1 ? (
    <Changes matchId={state.matchId} />
  ) : (
    <p class="detail">A rematch is not rated.</p>
  );
}

function Changes({ matchId }: { matchId: string }): JSX.Element {
  const answer = useLoaded(() => visitor.api.ratingChanges(matchId), matchId);
  if (!answer || answer instanceof Refusal) return <p class="detail">Loading the ratings…</p>;
  if (answer.changes.length === 0) return <p class="detail">This game was not rated.</p>;
  return (
    <ul class="rating-changes" aria-label="Ratings">
      {answer.changes.map((entry) => (
        <li key={entry.player.id}>
          <a href={to(`players/${entry.player.id}`)}>
            <LabelledName player={entry.player} />
          </a>
          <span>
            {ratingText(entry)} <Change by={entry.change} />
          </span>
        </li>
      ))}
      {answer.changes.some(({ provisional }) => provisional) && (
        <li class="detail">A ? marks a rating that has not settled yet.</li>
      )}
    </ul>
  );
}

export function NeverBegan({ message }: { message: string }): JSX.Element {
  return (
    <Notice title="No game" actions={queueing.mode && <QuickPlay mode={queueing.mode} label="Queue again" />}>
      {message}
    </Notice>
  );
}
