import type { Fields } from '../game/mode.ts';
import { breakableCells, packBricks, unpackBricks } from './layout.ts';
import type { Attack, Run } from './run.ts';

/** A run as primitive fields, for the room's state. Nothing is rounded, so play can continue from a snapshot. */
export interface Snapshot extends Omit<Run, 'bricks' | 'incoming' | 'left' | 'events'> {
  bricks: string;
  /** Each attack as `tick:bricks:from`, with commas between. */
  incoming: string;
}

export const SNAPSHOT_FIELDS: Fields<Snapshot> = {
  tick: 'number',
  x: 'float64',
  y: 'float64',
  vx: 'float64',
  vy: 'float64',
  paddle: 'float64',
  powerTicks: 'number',
  growth: 'number',
  combo: 'number',
  comboTicks: 'number',
  score: 'number',
  idleTicks: 'number',
  level: 'number',
  ballsLost: 'number',
  serveTicks: 'number',
  fuseTicks: 'number',
  resigned: 'boolean',
  bricks: 'string',
  incoming: 'string',
};

export function makeSnapshot(run: Run): Snapshot {
  const { tick, x, y, vx, vy, paddle, powerTicks, growth, combo, comboTicks, score, idleTicks } = run;
  const { level, ballsLost, serveTicks, fuseTicks, resigned } = run;
  return {
    tick,
    x,
    y,
    vx,
    vy,
    paddle,
    powerTicks,
    growth,
    combo,
    comboTicks,
    score,
    idleTicks,
    level,
    ballsLost,
    serveTicks,
    fuseTicks,
    resigned,
    bricks: packBricks(run.bricks),
    incoming: run.incoming.map(({ tick, bricks, from }) => `${tick}:${bricks}:${from}`).join(),
  };
}

export function restoreRun(snapshot: Snapshot): Run {
  const bricks = unpackBricks(snapshot.bricks);
  const incoming = parseAttacks(snapshot.incoming);
  return { ...snapshot, bricks, left: breakableCells(bricks).length, incoming, events: [] };
}

export function parseAttacks(text: string): Attack[] {
  if (text === '') return [];
  return text.split(',').map((attack) => {
    const [tick, bricks, from] = attack.split(':').map(Number);
    return { tick, bricks, from };
  });
}

/** Serialises a run for comparison. It omits pending attacks and resignation, which can change between two ticks. */
export function describeRun(run: Run): string {
  return Object.values({ ...makeSnapshot(run), incoming: '', resigned: false }).join();
}
