import type { JSX } from 'preact';
import { unpackBoard } from '../../shared/match3/notation.ts';
import type { Swap } from '../../shared/match3/swaps.ts';
import type { Study } from './study.ts';

export type Role = 'played' | 'better';

/** Each role has its own symbol and line style, so that the two can be told apart without colour. */
export function Badge({ role }: { role: Role }): JSX.Element {
  return role === 'played' ? (
    <g class="badge played">
      <circle r="1" />
      <circle class="sign" r="0.42" />
    </g>
  ) : (
    <g class="badge better">
      <circle r="1" />
      <path class="sign" d="M0-.76 .2-.26 .72-.23 .32.11 .45.62 0 .33-.45.62-.32.11-.72-.23-.2-.26z" />
    </g>
  );
}

/** Outlines the move made from this position, and any better one, over the board. */
export function Marks({ study, position }: { study: Study; position: number }): JSX.Element | null {
  const judgement = study.judgements.at(position);
  if (!judgement) return null;
  const { rows, columns } = unpackBoard(study.course[position].view.board);
  return (
    <svg class="review-marks" viewBox={`0 0 ${columns} ${rows}`} aria-hidden="true">
      {judgement.better && <Mark role="better" move={judgement.better.move} />}
      <Mark role="played" move={judgement.played.move} />
    </svg>
  );
}

function Mark({ role, move: { from, to } }: { role: Role; move: Swap }): JSX.Element {
  const [y, x] = [0, 1].map((axis) => Math.min(from[axis], to[axis]));
  const [height, width] = [0, 1].map((axis) => 1 + Math.abs(from[axis] - to[axis]));
  // The played move's outline is inset, because the two moves may cover the same tiles.
  const inset = role === 'played' ? 0.08 : 0;
  const box = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx: 0.2 };
  const aside = role === 'played' ? 0.24 : -0.24;
  const [badgeX, badgeY] = width > height ? [x + 1, y + 0.5 + aside] : [x + 0.5 + aside, y + 1];
  return (
    <g class={`mark ${role}`}>
      <rect class="halo" {...box} />
      <rect class="outline" {...box} />
      <g transform={`translate(${badgeX} ${badgeY}) scale(0.24)`}>
        <Badge role={role} />
      </g>
    </g>
  );
}
