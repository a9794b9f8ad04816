import { z } from 'zod';
import { rulesSchema, STANDARD_RULES } from '../bricks/rules.ts';
import { isOver } from '../bricks/run.ts';
import type { Mode } from '../game/mode.ts';
import { rankByScore } from '../game/result.ts';
import { leadingRival } from '../game/rivals.ts';
import { TICKS_PER_SECOND } from '../game/ticks.ts';
import { bricksMode, type BricksState, type BricksView, MOST_SPREAD, startRuns } from './bricks-common.ts';

/** Every this many ticks is a checkpoint. Attacks are assigned their targets once all fields have passed it. */
const CHECKPOINT_TICKS = 15;
/** The shortest attack delay that gives the target a second's warning, however far ahead their field is. */
const LEAST_DELAY = MOST_SPREAD + TICKS_PER_SECOND;

const MOST_SECONDS = 300;

const choices = z.strictObject({ seconds: z.int().min(5).max(MOST_SECONDS).default(120) });
const settings = rulesSchema.extend({
  seconds: z.int().min(1).max(MOST_SECONDS),
  lives: z.literal(0),
  /** A combo sends an attack each time that it reaches a multiple of this number. */
  milestone: z.int().min(1).max(200),
  /** How many bricks a combo's first attack hardens, then its second, and so on. Later attacks use the last number. */
  attackBricks: z.array(z.int().min(1).max(200)).min(1).max(10),
  attackDelayTicks: z.int().min(LEAST_DELAY).max(600),
});
type VersusSettings = z.infer<typeof settings>;

/** A field's score at a checkpoint, and how many bricks its attacks since the previous checkpoint will harden. */
interface Standing {
  score: number;
  attack: number;
}

interface VersusState extends BricksState<VersusSettings> {
  /** The tick of the last checkpoint that has been settled. */
  settled: number;
  seats: { combo: number; attack: number; unsettled: Standing[] }[];
}

function afterTick(state: VersusState, seat: number): void {
  const { milestone, attackBricks } = state.settings;
  const { combo, score, tick } = state.runs[seat];
  const player = state.seats[seat];
  const milestones = Math.floor(combo / milestone);
  if (milestones > Math.floor(player.combo / milestone))
    player.attack += attackBricks[Math.min(milestones, attackBricks.length) - 1];
  player.combo = combo;
  if (tick % CHECKPOINT_TICKS !== 0) return;
  player.unsettled.push({ score, attack: player.attack });
  player.attack = 0;
  settleCheckpoints(state);
}

/**
 * Sends the attacks of each checkpoint that all fields have passed. Targets are chosen by the scores recorded at the
 * checkpoint, so the order in which the fields reached it does not matter.
 */
function settleCheckpoints(state: VersusState): void {
  const { seats, runs, settings } = state;
  const reached = seats.map(({ unsettled }) => unsettled.length > 0);
  if (!reached.includes(true) || runs.some((run, seat) => !reached[seat] && !run.resigned)) return;
  const standings = seats.map(({ unsettled }, seat) => {
    const { score, attack } = unsettled.shift() ?? { score: 0, attack: 0 };
    return { score, attack, out: !reached[seat], run: runs[seat] };
  });
  state.settled += CHECKPOINT_TICKS;
  const tick = state.settled + settings.attackDelayTicks;
  for (const [from, { attack }] of standings.entries()) {
    const target = attack > 0 && leadingRival(standings, from)?.run;
    if (target && tick <= settings.seconds * TICKS_PER_SECOND)
      target.incoming = [...target.incoming, { tick, bricks: attack, from }];
  }
  settleCheckpoints(state);
}

/** Each player has a field of their own, with the same levels and power-ups. The highest score wins. */
export const bricksVersus: Mode<VersusSettings, string, VersusState, BricksView> = {
  ...bricksMode(afterTick),
  id: 'bricks-versus',
  rulesVersion: 1,
  seats: { min: 2, max: 8 },
  options: choices.transform(({ seconds }) => ({
    ...STANDARD_RULES,
    seconds,
    lives: 0 as const,
    milestone: 5,
    attackBricks: [3, 5, 8],
    attackDelayTicks: LEAST_DELAY,
  })),
  settings,

  start: (settings, seats, seed) => ({
    ...startRuns(settings, seats, seed),
    settled: 0,
    seats: Array.from({ length: seats }, () => ({ combo: 0, attack: 0, unsettled: [] })),
  }),

  result({ runs, settings }) {
    const alone = runs.filter((run) => !run.resigned).length === 1;
    if (!alone && !runs.every((run) => isOver(run, settings))) return undefined;
    const scores = runs.map((run) => run.score);
    return rankByScore(alone ? 'last_standing' : 'time', scores, (seat) => runs[seat].resigned);
  },
};
