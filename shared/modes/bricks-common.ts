import { z } from 'zod';
import { makePilot } from '../bots/bricks.ts';
import { moveToward, movesSchema, packMove, unpackMove } from '../bricks/moves.ts';
import type { Rules } from '../bricks/rules.ts';
import { isOver, type Run, startRun, stepRun } from '../bricks/run.ts';
import { describeRun, makeSnapshot, restoreRun, type Snapshot, SNAPSHOT_FIELDS } from '../bricks/snapshot.ts';
import type { Ticking, TickMode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { MOST_TICKS_AT_ONCE, TICKS_PER_SECOND, ticksIn, WINDOW } from '../game/ticks.ts';

/** The most ticks by which one field may lead another. Live play stays well within this limit. */
export const MOST_SPREAD = 60;
/**
 * A field ends at its last tick, which can be played slightly after the clock reaches the time limit. The deadline is
 * this much later, and is reached only if the log stops before the last tick.
 */
const OVERTIME_MS = 1000;

export interface BricksSeat extends Snapshot {
  /** The seat's latest paddle moves, from which a viewer simulates the ticks between two views. */
  trail: string;
}
export type BricksView = View<BricksSeat>;

export interface BricksState<Settings extends Rules = Rules> {
  settings: Settings;
  seed: string;
  runs: Run[];
  trails: string[];
}

export function startRuns<S extends Rules>(settings: S, seats: number, seed: string): BricksState<S> {
  const runs = Array.from({ length: seats }, () => startRun(settings, seed));
  return { settings, seed, runs, trails: runs.map(() => '') };
}

/** An intent is the `x` at which the player wants the paddle. */
const ticks: Ticking<Rules, BricksState, BricksSeat, Run, number> = {
  intent: z.number(),
  fieldOf: ({ runs }, seat) => runs[seat],
  restore: restoreRun,
  isOver,
  encode: (run, target = run.paddle) => packMove(moveToward(run, target)),
  predict: (run, character, rules) => stepRun(run, unpackMove(character), rules),
  describe: describeRun,
  pilot: makePilot,
};

function checkMoves(
  { settings, runs }: BricksState,
  seat: number,
  count: number,
  at: number,
): Refusal | undefined {
  const tick = runs[seat].tick + count;
  if (isOver(runs[seat], settings) || tick > settings.seconds * TICKS_PER_SECOND)
    return new Refusal('late', 'That field has finished.');
  if (tick > ticksIn(at) + WINDOW.ahead)
    return new Refusal('bad_time', `Tick ${tick} is ahead of the clock.`);
  if (runs.some((run) => tick > run.tick + MOST_SPREAD && !isOver(run, settings)))
    return new Refusal('bad_time', `Tick ${tick} is too far ahead of another field.`);
  return undefined;
}

type Shared = 'timed' | 'input' | 'fields' | 'ticks' | 'apply' | 'deadline' | 'expire' | 'resign' | 'view';

/** The behaviour that the brick modes share. `afterTick` applies a mode's own rules after each tick of each field. */
export function bricksMode<Settings extends Rules, State extends BricksState<Settings>>(
  afterTick?: (state: State, seat: number) => void,
): Pick<TickMode<Settings, string, State, BricksView>, Shared> {
  function play(state: State, seat: number, moves: string): void {
    const run = state.runs[seat];
    let played = 0;
    while (played < moves.length && !isOver(run, state.settings)) {
      stepRun(run, unpackMove(moves[played++]), state.settings, state.seed);
      afterTick?.(state, seat);
    }
    state.trails[seat] = (state.trails[seat] + moves.slice(0, played)).slice(-MOST_TICKS_AT_ONCE);
  }

  return {
    timed: true,
    input: movesSchema,
    fields: { match: {}, seat: { ...SNAPSHOT_FIELDS, trail: 'string' } },
    ticks,

    apply(state, seat, moves, at) {
      const refusal = checkMoves(state, seat, moves.length, at);
      if (!refusal) play(state, seat, moves);
      return refusal;
    },

    deadline: ({ settings }) => settings.seconds * 1000 + OVERTIME_MS,

    expire(state) {
      const { runs, settings } = state;
      for (let tick = 0; runs.some((run) => !isOver(run, settings)); tick++)
        runs.forEach((run, seat) => run.tick === tick && play(state, seat, packMove(0)));
    },

    resign({ runs }, seat) {
      if (runs[seat].resigned) return new Refusal('late', 'You have already resigned.');
      runs[seat].resigned = true;
      return undefined;
    },

    view: ({ runs, trails }) => ({
      seats: runs.map((run, seat) => Object.assign(makeSnapshot(run), { trail: trails[seat] })),
    }),
  };
}
