import { Random } from '../game/random.ts';
import { TICKS_PER_SECOND } from '../game/ticks.ts';
import { launch } from './ball.ts';
import { BRICK_POINTS } from './combo.ts';
import { type Field, isLost, makeField, removeBrick, stepField, stepWithoutBall } from './field.ts';
import { FIELD_SIZE, RESTING_Y } from './geometry.ts';
import {
  breakableCells,
  type Bricks,
  hitPointsOf,
  MOST_HIT_POINTS,
  parseLayout,
  rollPowerUps,
} from './layout.ts';
import { levelOf, type Rules, servingSpeed } from './rules.ts';

/** An attack adds a hit point to each of `bricks` bricks on the given tick. `from` is the seat that sent it. */
export interface Attack {
  tick: number;
  bricks: number;
  from: number;
}

/** One player's whole game: a field, and the state that carries over lost balls and levels. */
export interface Run extends Field {
  /** How many ticks have been played. */
  tick: number;
  level: number;
  ballsLost: number;
  /** Ticks until the ball leaves the paddle, or 0 while it is in play. */
  serveTicks: number;
  /** Ticks since the last firework at the end of a level. */
  fuseTicks: number;
  resigned: boolean;
  /** Pending attacks, earliest first. The array is replaced and never mutated, so copies of a run may share it. */
  incoming: readonly Attack[];
}

const SERVE_DEGREES = 20;

export function startRun(rules: Rules, seed: string): Run {
  const centre = FIELD_SIZE / 2;
  const field = makeField(dealLevel(rules, 0, seed), { x: centre, y: RESTING_Y, vx: 0, vy: 0 }, centre);
  const { serveTicks } = rules;
  return {
    ...field,
    tick: 0,
    level: 0,
    ballsLost: 0,
    serveTicks,
    fuseTicks: 0,
    resigned: false,
    incoming: [],
  };
}

export function copyRun(run: Run): Run {
  return { ...run, bricks: run.bricks.slice(), events: [] };
}

export function isOutOfLives({ ballsLost }: Run, { lives }: Rules): boolean {
  return lives > 0 && ballsLost >= lives;
}

export function isOver(run: Run, rules: Rules): boolean {
  return run.resigned || isOutOfLives(run, rules) || run.tick >= rules.seconds * TICKS_PER_SECOND;
}

/**
 * Plays one tick, in which the paddle moves by `move`. A client has no seed, so it loads a new level without power-ups.
 * The server's state supplies them well before the ball is served.
 */
export function stepRun(run: Run, move: number, rules: Rules, seed?: string): void {
  run.tick++;
  if (run.serveTicks > 0) holdBall(run, run.paddle + move, rules);
  else stepField(run, run.paddle + move);
  while (run.incoming[0]?.tick <= run.tick) landAttack(run);
  if (run.left > 0 && run.left <= rules.finaleBricks) burnFuse(run, rules);

  const lost = isLost(run);
  if (lost) run.ballsLost++;
  if (isOutOfLives(run, rules)) return;
  if (lost || run.left === 0) takeBall(run, rules);
  if (run.left === 0) {
    run.bricks = dealLevel(rules, ++run.level, seed);
    run.left = breakableCells(run.bricks).length;
    run.fuseTicks = 0;
  }
}

/** Chooses the bricks that an attack hardens. They are the lowest ones, which the ball hits first. */
export function cellsToHarden(bricks: Bricks, count: number): number[] {
  return breakableCells(bricks)
    .filter((cell) => hitPointsOf(bricks[cell]) < MOST_HIT_POINTS)
    .slice(-count);
}

/** Loads a level. Every seat uses the same random stream, so all players get the same power-ups. */
function dealLevel(rules: Rules, level: number, seed: string | undefined): Bricks {
  const bricks = parseLayout(levelOf(rules, level).layout) as Bricks;
  if (seed !== undefined) rollPowerUps(bricks, new Random(seed, `power-ups ${level}`));
  return bricks;
}

function takeBall(run: Run, { serveTicks }: Rules): void {
  run.serveTicks = serveTicks;
  run.x = run.paddle;
  run.y = RESTING_Y;
  run.vx = run.vy = run.idleTicks = 0;
}

function holdBall(run: Run, target: number, rules: Rules): void {
  stepWithoutBall(run, target);
  run.x = run.paddle;
  if (--run.serveTicks === 0) launch(run, serveAngle(run), servingSpeed(rules, run.level));
}

/** The ball is served at an angle toward the farther wall. */
export function serveAngle({ paddle }: Run): number {
  return paddle > FIELD_SIZE / 2 ? -SERVE_DEGREES : SERVE_DEGREES;
}

function landAttack(run: Run): void {
  const [attack, ...later] = run.incoming;
  run.incoming = later;
  for (const cell of cellsToHarden(run.bricks, attack.bricks))
    run.events.push({ type: 'hardened', cell, brick: run.bricks[cell]++ });
}

/** Destroys a level's last bricks one by one, so the player need not chase them. They score, but add to no combo. */
function burnFuse(run: Run, { fireworkTicks }: Rules): void {
  if (++run.fuseTicks < fireworkTicks) return;
  const [cell] = breakableCells(run.bricks);
  run.fuseTicks = 0;
  run.score += BRICK_POINTS;
  run.events.push({ type: 'firework', cell, brick: run.bricks[cell] });
  removeBrick(run, cell);
}
