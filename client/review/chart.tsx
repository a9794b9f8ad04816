import type { JSX, TargetedMouseEvent } from 'preact';
import { formatTime } from '../games/hud.tsx';
import { PlayerName } from '../parts/player-name.tsx';
import type { Study } from './study.ts';

const WIDTH = 320;
const HEIGHT = 128;
const PLOT = { left: 42, right: 312, top: 8, bottom: 110 };
const SCORE_STEP = 200;

interface Props {
  study: Study;
  position: number;
  /** The positions to mark as missed chances. */
  misses: number[];
  onPick: (position: number) => void;
}

/** Each player's score against the match's clock. The table of moves has the same figures as text. */
export function ScoreChart({ study: { course, players }, position, misses, onPick }: Props): JSX.Element {
  const end = course.at(-1)!;
  const finals = end.view.seats.map(({ score }) => score);
  const top = SCORE_STEP * (Math.floor(Math.max(...finals) / SCORE_STEP) + 1);
  const x = (index: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * course[index].at) / Math.max(end.at, 1);
  const y = (score: number): number => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / top;
  const yOf = (index: number, seat: number): number => y(course[index].view.seats[seat].score);

  function pickNearest({ clientX, currentTarget }: TargetedMouseEvent<SVGSVGElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distances = course.map((_, index) => Math.abs(x(index) - (WIDTH * (clientX - left)) / width));
    onPick(distances.indexOf(Math.min(...distances)));
  }

  const ending = players.map(({ name }, seat) => `${name} ends on ${finals[seat]}`).join(', and ');
  return (
    <figure class="score-chart">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`The scores over time. ${ending}.`}
        onClick={pickNearest}
      >
        {[0, top / 2, top].map((level) => (
          <>
            <line class="rule" x1={PLOT.left} x2={PLOT.right} y1={y(level)} y2={y(level)} />
            <text x={PLOT.left - 5} y={y(level) + 4} text-anchor="end">
              {level.toLocaleString('en')}
            </text>
          </>
        ))}
        <text x={PLOT.left} y={HEIGHT - 3}>
          0:00
        </text>
        <text x={PLOT.right} y={HEIGHT - 3} text-anchor="end">
          {formatTime(end.at)}
        </text>
        <line class="cursor" x1={x(position)} x2={x(position)} y1={PLOT.top} y2={PLOT.bottom} />
        {players.map((_, seat) => (
          <path
            class={`line seat-${seat}`}
            d={`M${x(0)} ${y(0)}${course.map((_, index) => `H${x(index)}V${yOf(index, seat)}`).join('')}`}
          />
        ))}
        {misses.map((index) => (
          <Flag x={x(index)} y={yOf(index, course[index].view.turn)} />
        ))}
      </svg>
      <figcaption>
        {players.map((player, seat) => (
          <span>
            <svg viewBox="0 0 22 12" aria-hidden="true">
              <path class={`line seat-${seat}`} d="M0 6H22" />
            </svg>
            <PlayerName {...player} />
          </span>
        ))}
        <span>
          <svg viewBox="0 0 12 12" aria-hidden="true">
            <Flag x={6} y={6} />
          </svg>
          Missed chance
        </span>
      </figcaption>
    </figure>
  );
}

function Flag({ x, y }: { x: number; y: number }): JSX.Element {
  return <path class="flag" d={`M${x} ${y - 5}l5 5-5 5-5-5z`} />;
}
