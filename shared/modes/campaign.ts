import { z } from 'zod';
import { bombDanger, chooseMove, type Judge, openTurn } from '../bots/match3.ts';
import type { MoveMode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { sum } from '../game/sum.ts';
import { addCollected } from '../match3/collection.ts';
import { shuffleIfDead } from '../match3/dealing.ts';
import { PACE } from '../match3/pacing.ts';
import {
  dealPlayfields,
  type Numbered,
  type Playfield,
  PLAYFIELD_FIELDS,
  type PlayfieldView,
} from '../match3/playfield.ts';
import type { Step } from '../match3/resolution.ts';
import { SPAWNS } from '../match3/rules.ts';
import { scatter, SCATTERED_KINDS } from '../match3/scattering.ts';
import { numberedSwapSchema } from '../match3/schemas.ts';
import type { Swap } from '../match3/swaps.ts';
import { COLOURS } from '../match3/tiles.ts';
import { LEVELS } from './campaign-levels.ts';
import { levelSchema, swapBoardFields, swapRules } from './swap-board.ts';

const WEEK_SECONDS = 7 * 24 * 60 * 60;

const count = z.int().min(0).max(1000);
const settings = z.strictObject({
  ...swapBoardFields,
  level: levelSchema,
  moves: count.min(1),
  /** How many of each colour to collect. */
  goals: z.array(count).length(COLOURS.length),
  /** How many special tiles of each kind are on the starting board. */
  dealt: z.partialRecord(z.enum(SCATTERED_KINDS), count.max(20)),
  /** The moves that must be left over for a second star, and for a third. */
  spareForStars: z.tuple([count, count]),
  idleSeconds: z.int().min(1).max(WEEK_SECONDS),
});
export type CampaignSettings = z.infer<typeof settings>;

function settingsOf(level: number): CampaignSettings {
  const { size, colours, moves, goals, dealt = {} } = LEVELS[level - 1];
  return {
    rows: size[0],
    columns: size[1],
    colours,
    pace: PACE,
    spawns: SPAWNS,
    level,
    moves,
    goals: COLOURS.map((letter) => goals[letter] ?? 0),
    dealt,
    spareForStars: [Math.ceil(moves * 0.15), Math.ceil(moves * 0.3)],
    idleSeconds: WEEK_SECONDS,
  };
}

interface CampaignState {
  settings: CampaignSettings;
  field: Playfield;
  score: number;
  movesLeft: number;
  collected: number[];
  failure?: 'bomb' | 'idle' | 'resigned';
}

export type CampaignView = View<PlayfieldView & { score: number; movesLeft: number; collected: string }>;

/** How many more tiles the goals require, counting `collected` and the tiles that `steps` collect. */
function lacking(goals: number[], collected: number[], steps: Step[] = []): number {
  const totals = addCollected([...collected], steps);
  return sum(goals.map((goal, colour) => Math.max(goal - totals[colour], 0)));
}

export function starsFor(movesLeft: number, { spareForStars }: CampaignSettings): number {
  return 1 + spareForStars.filter((spare) => movesLeft >= spare).length;
}

function judgeFor(goals: number[], collected: number[]): Judge {
  return ({ steps, score }, after) => {
    const left = lacking(goals, collected, steps);
    const specials = sum(steps.map((step) => step.created.length));
    return left === 0 ? 1000 : 2 * specials + score / 200 - left - 100 * bombDanger(after);
  };
}

/** A solo mode in which the player must collect tiles of given colours within a limited number of moves. */
export const campaign: MoveMode<CampaignSettings, Numbered<Swap>, CampaignState, CampaignView> = {
  id: 'campaign',
  rulesVersion: 1,
  seats: { min: 1, max: 1 },
  timed: false,
  options: z
    .strictObject({ level: z.int().min(1).max(LEVELS.length).default(1) })
    .transform(({ level }) => settingsOf(level)),
  settings,
  input: numberedSwapSchema,
  fields: {
    match: {},
    seat: { ...PLAYFIELD_FIELDS, score: 'number', movesLeft: 'number', collected: 'string' },
  },

  start(settings, seats, seed) {
    const [field] = dealPlayfields(seats, settings, swapRules(settings), seed);
    for (const kind of SCATTERED_KINDS) scatter(field.board, kind, settings.dealt[kind] ?? 0, field.random);
    shuffleIfDead(field.board, field.rules, field.random);
    return { settings, field, score: 0, movesLeft: settings.moves, collected: COLOURS.map(() => 0) };
  },

  apply(state, _seat, input, at) {
    const { field, collected, settings } = state;
    const meetsGoal = (steps: Step[]): boolean => lacking(settings.goals, collected, steps) === 0;
    const outcome = field.checkFresh(input) ?? field.play(input, at, { meetsGoal });
    if (outcome instanceof Refusal) return outcome;
    state.score += outcome.score;
    state.movesLeft--;
    addCollected(collected, outcome.steps);
    if (outcome.exploded) state.failure = 'bomb';
    return undefined;
  },

  deadline: ({ field, settings }) => field.readyAt + settings.idleSeconds * 1000,

  expire(state) {
    state.failure = 'idle';
  },

  resign(state) {
    state.failure = 'resigned';
    return undefined;
  },

  view: ({ field, score, movesLeft, collected }) => ({
    seats: [{ ...field.view(), score, movesLeft, collected: collected.join() }],
  }),

  result({ settings, collected, movesLeft, score, failure }) {
    const standing = { ranks: [1], scores: [score] };
    if (lacking(settings.goals, collected) === 0)
      return { reason: 'goals', winner: 0, ...standing, stars: starsFor(movesLeft, settings) };
    if (!failure && movesLeft > 0) return undefined;
    return { reason: failure ?? 'moves', winner: null, ...standing, stars: 0 };
  },

  achievement: ({ level }, { stars, scores }) =>
    stars ? { stage: level, stars, score: scores[0] } : undefined,
  prerequisite: ({ level }) => (level > 1 ? level - 1 : undefined),

  bot: {
    puzzle: ({ seats }, seat) => ({ field: seats[seat], moves: 'swap' }),
    turn: ({ seats: [player] }) => openTurn(player),
    choose({ seats: [player] }, _seat, settings, skill, random) {
      const judge = judgeFor(settings.goals, player.collected.split(',').map(Number));
      return chooseMove<Swap>(player, swapRules(settings), skill, random, judge);
    },
  },
};
