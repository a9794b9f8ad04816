import { createRequire } from 'node:module';
import { makeField, stepField } from '../shared/bricks/field.ts';
import { BALL_RADIUS, BRICK, FIELD_SIZE, leftOf, PADDLE, topOf } from '../shared/bricks/geometry.ts';
import { breakableCells, type Bricks, parseLayout } from '../shared/bricks/layout.ts';
import { TICKS_PER_SECOND } from '../shared/game/ticks.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const ROUNDS = 7;
const TICKS_PER_ROUND = 100_000;
const TARGET = 20;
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

/** What is used of the peer, so that the project's checks pass without it installed. */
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
export function bricksSuite(): Promise<Report> {
  const sides = { lanternfall: ourTick(), planck: planckTick() };
  const rounds = Array.from({ length: ROUNDS + 1 }, (_, round) => {
    showProgress(`bricks: round ${round} of ${ROUNDS}…`);
    return { lanternfall: time(sides.lanternfall), planck: time(sides.planck) };
  }).slice(1);
  const [lanternfall, planck] = (['lanternfall', 'planck'] as const).map((side) =>
    median(rounds.map((round) => round[side])),
  );
  const step = { lanternfall: rounded(lanternfall), planck: rounded(planck) };
  const ratio = rounded(planck / lanternfall);
  return Promise.resolve({
    title: `µs of CPU for a tick with one ball and 80 bricks, median of ${ROUNDS} rounds`,
    table: { step: { ...step, 'times faster': ratio, target: TARGET } },
    results: { ratios: { step: ratio }, microseconds: { step }, rounds: ROUNDS },
  });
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
  const { user, system } = process.cpuUsage(before);
  if (turns < TICKS_PER_ROUND / 200) throw new Error(`A ball stopped bouncing: it turned ${turns} times.`);
  return (user + system) / TICKS_PER_ROUND;
}

function ourTick(): Tick {
  const field = makeField(LAYOUT.slice(), BALL, BALL.x);
  return () => {
    stepField(field, field.x - 20);
    for (const event of field.events) if ('cell' in event) field.bricks[event.cell] = event.brick;
    return field.vy > 0;
  };
}

/** It gets a floor in place of a paddle, and keeps no score, so it has the lighter job. */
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
