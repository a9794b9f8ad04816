import { z } from 'zod';
import { multiplierOf } from '../bricks/combo.ts';
import { type Field, type FieldEvent, isLost, makeField, stepField } from '../bricks/field.ts';
import { BALL_RADIUS, BRICK, COLUMNS, FIELD_SIZE, leftOf, rowOf, topOf } from '../bricks/geometry.ts';
import { makeLayout, parseLayout, rollPowerUps } from '../bricks/layout.ts';
import { widthOf } from '../bricks/paddle.ts';
import { overlaps } from '../bricks/sweep.ts';
import { Random } from '../game/random.ts';
import { parse, Refusal } from '../game/refusal.ts';
import { TICKS_PER_SECOND } from '../game/ticks.ts';

const MOST_TICKS = 3600 * TICKS_PER_SECOND;

const requestSchema = z.strictObject({
  layout: z.array(z.string(), 'expected a list of rows, such as ["111111111111", "..2..##..2.."]'),
  seed: z.string().normalize().default(''),
  ball: z.strictObject({
    x: z
      .number()
      .min(BALL_RADIUS)
      .max(FIELD_SIZE - BALL_RADIUS),
    y: z
      .number()
      .min(BALL_RADIUS)
      .max(FIELD_SIZE + BALL_RADIUS),
    vx: z.number(),
    vy: z.number(),
  }),
  paddle: z
    .number()
    .min(0)
    .max(FIELD_SIZE)
    .default(FIELD_SIZE / 2),
  inputs: z.array(z.number()).max(MOST_TICKS),
});

/** Runs one field from a position, until its inputs end, the ball is lost or the last brick breaks. */
export function simulateBricks(data: unknown): object | Refusal {
  const request = parse(requestSchema, data);
  if (request instanceof Refusal) return request;
  const bricks = parseLayout(request.layout);
  if (bricks instanceof Refusal) return bricks;
  const around = bricks.findIndex(
    (brick, cell) =>
      brick > 0 && overlaps(request.ball, leftOf(cell), topOf(cell), BRICK.width, BRICK.height),
  );
  if (around >= 0)
    return new Refusal('bad_request', `ball: It starts inside the brick at [${placeOf(around).join(', ')}].`);

  rollPowerUps(bricks, new Random(request.seed, 'simulate'));
  const field = makeField(bricks, request.ball, request.paddle);
  const ticks = [];
  for (const target of request.inputs) {
    stepField(field, target);
    ticks.push(describeTick(field));
    if (isLost(field) || field.left === 0) break;
  }
  return { ticks, layout: makeLayout(bricks, request.layout.length) };
}

function describeTick(field: Field): object {
  const { x, y, vx, vy, combo, score } = field;
  return {
    ball: { x, y, vx, vy },
    paddle: { x: field.paddle, width: widthOf(field) },
    combo,
    multiplier: multiplierOf(combo),
    score,
    events: field.events.map(describeEvent),
  };
}

function describeEvent(event: FieldEvent): object {
  return 'cell' in event ? { type: event.type, at: placeOf(event.cell) } : event;
}

function placeOf(cell: number): [row: number, column: number] {
  return [rowOf(cell), cell % COLUMNS];
}
