import { createRequire } from 'node:module';
import { makeField, stepField } from '../../shared/bricks/field.ts';
import { BALL_RADIUS, BRICK, FIELD_SIZE, leftOf, PADDLE, topOf } from '../../shared/bricks/geometry.ts';
import { breakableCells, type Bricks, parseLayout } from '../../shared/bricks/layout.ts';
import { TICKS_PER_SECOND } from '../../shared/game/ticks.ts';
import { cpuUsSince } from '../harness/meter.ts';
import { atLeast, median, type Report, rounded, showProgress } from '../harness/suite.ts';

const ROUNDS = 7;
const TICKS_PER_ROUND = 100_000;
const GOAL_TIMES_FASTER = 20;
const LAYOUT = parseLayout(Array<string>(8).fill('.9999999999.')) as Bricks;
const BALL = { x: 360, y: 600, vx: 330, vy: -572 };
/** Planck is tuned for bodies of about a metre. */
const PIXELS_PER_METRE = 60;

interface Point {
  x: number;
  y: number;
}

interface Body {
  createFixture(shape: object, material?: object): void;
  setLinearVelocity(velocity: Point): void;
  getLinearVelocity(): Point;
}

/** The parts of `planck` that are used here. Declaring them lets the type check pass when it is not installed. */
interface Planck {
  Settings: { velocityThreshold: number };
  World: new () => {
    createBody(): Body;
    createDynamicBody(options: object): Body;
    step(seconds: number): void;
  };
  Edge: new (from: Point, to: Point) => object;
  Box: new (halfWidth: number, halfHeight: number, centre: Point) => object;
  Circle: new (radius: number) => object;
}

/** Plays one tick, and says whether the ball is falling. No brick ever breaks, so the work stays the same. */
type Tick = () => boolean;

/** Times one tick of one ball among 80 bricks, against the general engine `planck` with a bullet body. */
export function bricksSuite(): Report {
  const sides = { lanternfall: ourTick(), planck: planckTick() };
  // The first round is a warm-up, and is dropped.
  const rounds = Array.from({ length: ROUNDS + 1 }, (_, round) => {
    showProgress(`bricks: round ${round} of ${ROUNDS}…`);
    return { lanternfall: time(sides.lanternfall), planck: time(sides.planck) };
  }).slice(1);
  const [lanternfall, planck] = (['lanternfall', 'planck'] as const).map((side) =>
    median(rounds.map((round) => round[side])),
  );
  const ratio = rounded(planck / lanternfall);
  return {
    title: `µs of CPU for a tick with one ball and 80 bricks, median of ${ROUNDS} rounds`,
    figures: { step: { lanternfall: rounded(lanternfall), planck: rounded(planck) } },
    ratios: { step: ratio },
    goals: [atLeast('step, times faster', ratio, GOAL_TIMES_FASTER)],
  };
}

function time(tick: Tick): number {
  let turns = 0;
  let falling = false;
  const before = process.cpuUsage();
  for (let count = 0; count < TICKS_PER_ROUND; count++) {
    if (tick() === falling) continue;
    falling = !falling;
    turns++;
  }
  const cpuUs = cpuUsSince(before);
  if (turns < TICKS_PER_ROUND / 200) throw new Error(`A ball stopped bouncing: it turned ${turns} times.`);
  return cpuUs / TICKS_PER_ROUND;
}

function ourTick(): Tick {
  const field = makeField(LAYOUT.slice(), BALL, BALL.x);
  return () => {
    stepField(field, field.x - 20);
    for (const event of field.events) if ('cell' in event) field.bricks[event.cell] = event.brick;
    return field.vy > 0;
  };
}

/** Planck has the lighter job, because its world has a floor in place of a paddle and keeps no score. */
function planckTick(): Tick {
  const { Box, Circle, Edge, Settings, World } = createRequire(import.meta.url)('planck') as Planck;
  const point = (x: number, y: number): Point => ({
    x: x / PIXELS_PER_METRE,
    y: y / PIXELS_PER_METRE,
  });
  Settings.velocityThreshold = 0;
  const world = new World();
  const scenery = world.createBody();
  const corners = [point(0, 0), point(FIELD_SIZE, 0), point(FIELD_SIZE, PADDLE.top), point(0, PADDLE.top)];
  corners.forEach((corner, index) => scenery.createFixture(new Edge(corner, corners[(index + 1) % 4])));
  const half = point(BRICK.width / 2, BRICK.height / 2);
  for (const cell of breakableCells(LAYOUT)) {
    const centre = point(leftOf(cell) + BRICK.width / 2, topOf(cell) + BRICK.height / 2);
    scenery.createFixture(new Box(half.x, half.y, centre));
  }
  const ball = world.createDynamicBody({
    position: point(BALL.x, BALL.y),
    bullet: true,
    fixedRotation: true,
  });
  ball.createFixture(new Circle(BALL_RADIUS / PIXELS_PER_METRE), { density: 1, friction: 0, restitution: 1 });
  ball.setLinearVelocity(point(BALL.vx, BALL.vy));
  return () => {
    world.step(1 / TICKS_PER_SECOND);
    return ball.getLinearVelocity().y > 0;
  };
}
