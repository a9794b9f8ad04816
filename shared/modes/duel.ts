import { z } from 'zod';
import { chooseMove, type Judge, openTurn } from '../bots/match3.ts';
import type { MoveMode, View } from '../game/mode.ts';
import { Random } from '../game/random.ts';
import { Refusal } from '../game/refusal.ts';
import { rankByScore } from '../game/result.ts';
import { countBombsDown } from '../match3/bombs.ts';
import { addCollected } from '../match3/collection.ts';
import { dealBoard } from '../match3/dealing.ts';
import { type Numbered, Playfield, PLAYFIELD_FIELDS, type PlayfieldView } from '../match3/playfield.ts';
import type { MoveOutcome } from '../match3/resolution.ts';
import { numberedSwapSchema } from '../match3/schemas.ts';
import type { Swap } from '../match3/swaps.ts';
import { COLOURS } from '../match3/tiles.ts';
import { levelSchema, STANDARD_BOARD, swapBoardFields, swapRules } from './swap-board.ts';

const choices = z.strictObject({
  level: levelSchema.default(30),
  turns: z.int().min(1).max(50).default(15),
  turnSeconds: z.int().min(1).max(120).default(20),
});
const settings = choices.extend({
  ...swapBoardFields,
  extraMoveCount: z.int().min(3).max(5),
  missesToForfeit: z.int().min(1).max(50),
});
export type DuelSettings = z.infer<typeof settings>;

interface Duellist {
  score: number;
  collected: number[];
  turnsLeft: number;
  /** Turns missed in a row. */
  missed: number;
}

interface DuelState {
  settings: DuelSettings;
  field: Playfield;
  seats: Duellist[];
  turn: number;
  /** Whether the next move is an extra move, earned earlier in this turn. */
  extra: boolean;
  loss?: { seat: number; reason: 'resigned' | 'missed_turns' | 'bomb' };
}

export interface DuelView extends PlayfieldView, View<Omit<Duellist, 'collected'> & { collected: string }> {
  turn: number;
  extra: boolean;
}

/** Whether a move earns an extra move. `extra` is true if it was itself an extra move, which cannot earn another. */
export function earnsExtraMove(
  outcome: MoveOutcome,
  extra: boolean,
  { extraMoveCount }: DuelSettings,
): boolean {
  return !extra && outcome.steps[0].matches.some((match) => match.count >= extraMoveCount);
}

function passTurn(state: DuelState): void {
  state.seats[state.turn].turnsLeft--;
  state.turn = 1 - state.turn;
  state.extra = false;
}

/** The score of an average move, which is used as the value of earning an extra move. */
export const MOVE_WORTH = 150;

/** The evaluation function for a move, which both the bots and the post-game review use. */
export function judgeFor(view: DuelView, duelSettings: DuelSettings): Judge {
  return (outcome) => {
    if (outcome.exploded) return -100 * MOVE_WORTH;
    return outcome.score + (earnsExtraMove(outcome, view.extra, duelSettings) ? MOVE_WORTH : 0);
  };
}

/** Two players take turns on one board. */
export const duel: MoveMode<DuelSettings, Numbered<Swap>, DuelState, DuelView> = {
  id: 'duel',
  rulesVersion: 1,
  seats: { min: 2, max: 2 },
  timed: true,
  options: choices.transform((chosen) => ({
    ...chosen,
    ...STANDARD_BOARD,
    extraMoveCount: 4,
    missesToForfeit: 3,
  })),
  settings,
  input: numberedSwapSchema,
  fields: {
    match: { ...PLAYFIELD_FIELDS, turn: 'number', extra: 'boolean' },
    seat: { score: 'number', collected: 'string', turnsLeft: 'number', missed: 'number' },
  },

  start(settings, seats, seed) {
    const rules = swapRules(settings);
    const board = dealBoard(settings.rows, settings.columns, rules, new Random(seed, 'deal'));
    return {
      settings,
      field: new Playfield(board, rules, new Random(seed, 'refills'), settings.pace),
      seats: Array.from({ length: seats }, () => ({
        score: 0,
        collected: COLOURS.map(() => 0),
        turnsLeft: settings.turns,
        missed: 0,
      })),
      turn: new Random(seed, 'first turn').below(seats),
      extra: false,
    };
  },

  apply(state, seat, input, at) {
    const stale = state.field.checkFresh(input);
    if (stale) return stale;
    if (seat !== state.turn) return new Refusal('not_your_turn', 'It is not your turn.');
    const outcome = state.field.play(input, at);
    if (outcome instanceof Refusal) return outcome;

    const player = state.seats[seat];
    player.score += outcome.score;
    player.missed = 0;
    addCollected(player.collected, outcome.steps);
    if (outcome.exploded) state.loss = { seat, reason: 'bomb' };
    else if (earnsExtraMove(outcome, state.extra, state.settings)) state.extra = true;
    else passTurn(state);
    return undefined;
  },

  deadline: ({ field, settings }) => field.readyAt + settings.turnSeconds * 1000,

  expire(state, at) {
    const seat = state.turn;
    // Running out of time on an extra move is not a missed turn, because the player has already moved in this turn.
    if (!state.extra) {
      const missed = ++state.seats[seat].missed;
      if (countBombsDown(state.field.board)) state.loss = { seat, reason: 'bomb' };
      else if (missed >= state.settings.missesToForfeit) state.loss = { seat, reason: 'missed_turns' };
    }
    state.field.advance(at);
    passTurn(state);
  },

  resign(state, seat) {
    state.loss = { seat, reason: 'resigned' };
    return undefined;
  },

  view({ field, turn, extra, seats }) {
    const { board, n, account, readyAt } = field.view();
    return {
      board,
      n,
      account,
      readyAt,
      turn,
      extra,
      seats: seats.map(({ score, collected, turnsLeft, missed }) => ({
        score,
        collected: collected.join(),
        turnsLeft,
        missed,
      })),
    };
  },

  result({ seats, loss }) {
    if (!loss && seats.some((seat) => seat.turnsLeft > 0)) return undefined;
    const scores = seats.map((seat) => seat.score);
    return rankByScore(loss?.reason ?? 'score', scores, (seat) => seat === loss?.seat);
  },

  bot: {
    puzzle: (view) => ({ field: view, moves: 'swap' }),
    turn: (view, seat) => (view.turn === seat ? openTurn(view) : undefined),
    choose(view, _seat, settings, skill, random) {
      return chooseMove<Swap>(view, swapRules(settings), skill, random, judgeFor(view, settings));
    },
  },
};
