import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { BREAKS_PER_MULTIPLIER, BRICK_POINTS, COMBO_TICKS, multiplierOf } from '../../shared/bricks/combo.ts';
import { BRICK, PADDLE } from '../../shared/bricks/geometry.ts';
import { MOST_HIT_POINTS, POWERED, UNBREAKABLE } from '../../shared/bricks/layout.ts';
import { decayPower, POWER_TICKS, widthOf } from '../../shared/bricks/paddle.ts';
import { TICKS_PER_SECOND } from '../../shared/game/ticks.ts';
import { EMBER, JADE, paintBrick, paintPaddle } from '../art/bricks.ts';
import { GOLD, type Hue } from '../art/paint.ts';
import { Chapter, Piece } from './chapter.tsx';

/** The size of every picture, in field pixels. All use one scale so that their contents can be compared. */
const FRAME = { width: 160, height: 72 };
const SHARPNESS = 3;

type Paint = (pen: CanvasRenderingContext2D) => void;

function Picture({ paint }: { paint: Paint }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current!.getContext('2d')!;
    pen.scale(SHARPNESS, SHARPNESS);
    pen.translate(FRAME.width / 2, FRAME.height / 2);
    paint(pen);
  }, []);
  return <canvas ref={canvas} width={FRAME.width * SHARPNESS} height={FRAME.height * SHARPNESS} />;
}

function bricks(...rows: number[][]): JSX.Element {
  const paint: Paint = (pen) =>
    rows.forEach((line, row) =>
      line.forEach((brick, column) => {
        pen.save();
        pen.translate((column - line.length / 2) * BRICK.width, (row - rows.length / 2) * BRICK.height);
        paintBrick(pen, brick);
        pen.restore();
      }),
    );
  return <Picture paint={paint} />;
}

function paddle(hue: Hue, width: number): JSX.Element {
  const paint: Paint = (pen) => {
    pen.translate(-width / 2, -PADDLE.height / 2);
    paintPaddle(pen, hue, width, PADDLE.height);
  };
  return <Picture paint={paint} />;
}

function poweredWidth(): number {
  const state = { paddle: 0, powerTicks: POWER_TICKS, growth: 0 };
  while (state.powerTicks > 1) decayPower(state);
  return widthOf(state);
}

export function BricksGuide(): JSX.Element {
  return (
    <>
      <Chapter
        title="The bricks"
        intro="Break all that can be broken to finish a level. Fireworks take the last few for you."
      >
        <Piece title="Paper lantern" picture={bricks([1, 1])}>
          One hit breaks it, for {BRICK_POINTS} points.
        </Piece>
        <Piece title="Tough lantern" picture={bricks([2, 3], [4, 5], [7, MOST_HIT_POINTS])}>
          Its number is the hits that it still needs, up to {MOST_HIT_POINTS}.
        </Piece>
        <Piece title="Stone" picture={bricks([UNBREAKABLE, UNBREAKABLE])}>
          It never breaks. Use it to keep the ball up among the bricks.
        </Piece>
        <Piece title="Power-up" picture={bricks([1 + POWERED, 2 + POWERED])}>
          Break a brick with arrows, and the paddle widens at once. There is nothing to catch.
        </Piece>
      </Chapter>
      <Chapter title="The paddle">
        <Piece title="Aiming" picture={paddle(GOLD, PADDLE.width)}>
          The middle sends the ball straight up, and the ends send it wide.
        </Piece>
        <Piece title="Powered up" picture={paddle(JADE, poweredWidth())}>
          It is wider for {POWER_TICKS / TICKS_PER_SECOND} seconds. Another power-up starts that time again.
        </Piece>
        <Piece title="Running out" picture={paddle(EMBER, poweredWidth())}>
          It warns you just before it shrinks.
        </Piece>
      </Chapter>
      <Chapter title="Combos">
        <Piece title="Keep breaking" picture={bricks([1, 1], [1, 1], [1, 1])}>
          Break each brick within {COMBO_TICKS / TICKS_PER_SECOND} seconds of the last. Every{' '}
          {BREAKS_PER_MULTIPLIER} raise your multiplier, up to ×{multiplierOf(Infinity)}. A lost ball ends the
          combo.
        </Piece>
        <Piece title="Attack" picture={bricks([1, 2], [2, 3])}>
          In Brick Battle, a long combo hardens some of the leading rival's bricks. They are outlined first,
          as a warning.
        </Piece>
      </Chapter>
    </>
  );
}
