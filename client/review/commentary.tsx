import type { ComponentChildren, JSX } from 'preact';
import { unpackBoard } from '../../shared/match3/notation.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { Badge, type Role } from './marks.tsx';
import type { Study } from './study.ts';
import { describeForecast, summarise } from './wording.ts';

/** Describes the move made from this position, and a better one if there was one. */
export function Commentary({ study, position }: { study: Study; position: number }): JSX.Element {
  const { course, judgements, players } = study;
  const { view, move } = course[position];
  const judgement = judgements.at(position);
  if (position === course.length - 1)
    return <p class="detail">The game is over. Choose a move to look at.</p>;
  if (!move) return <p class="detail">No tile was moved from this position.</p>;
  if (!judgement) return <p class="detail">This move has not been judged yet.</p>;

  const board = unpackBoard(view.board);
  const scored = course[position + 1].view.seats[view.turn].score - view.seats[view.turn].score;
  return (
    <>
      <h3>
        <span>Before move {position + 1}</span>{' '}
        <b class={judgement.better ? 'missed' : 'found'}>{summarise(judgement)}</b>
      </h3>
      <Option role="played">
        <b>
          <PlayerName {...players[view.turn]} /> played:
        </b>{' '}
        {describeForecast(board, judgement.played)} In the game it scored {scored.toLocaleString('en')}.
      </Option>
      {judgement.better ? (
        <Option role="better">
          <b>Better:</b> {describeForecast(board, judgement.better)}
        </Option>
      ) : (
        <p class="detail">No other move was clearly better.</p>
      )}
    </>
  );
}

function Option({ role, children }: { role: Role; children: ComponentChildren }): JSX.Element {
  return (
    <p class={`option ${role}`}>
      <svg viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
        <Badge role={role} />
      </svg>
      <span>{children}</span>
    </p>
  );
}
