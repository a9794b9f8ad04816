import { imagine } from '../bots/match3.ts';
import { Random } from '../game/random.ts';
import { sum } from '../game/sum.ts';
import { type Board, cellOf } from '../match3/board.ts';
import { unpackBoard } from '../match3/notation.ts';
import type { MoveOutcome } from '../match3/resolution.ts';
import { legalSwaps, type Swap } from '../match3/swaps.ts';
import { clearsArea, type Tile } from '../match3/tiles.ts';
import { type DuelSettings, type DuelView, earnsExtraMove, judgeFor } from '../modes/duel.ts';
import { swapRules } from '../modes/swap-board.ts';

const SAMPLES = 256;
/** A move counts as better only if it leads by more than this many standard errors. Less may be sampling noise. */
const CLEAR_LEAD = 3;

/** The expected outcome of a move, estimated by playing it many times with random refills. */
export interface Forecast {
  move: Swap;
  /** The move's average value, by the evaluation function that the bots use. */
  worth: number;
  /** The standard error of `worth`. */
  doubt: number;
  /** The average score, with cascades. */
  points: number;
  /** The chance that a bomb explodes. */
  risk: number;
  extraMove: boolean;
  /** The size of each match that the swap makes directly. Swapping two special tiles together makes none. */
  matches: number[];
  /** The special tiles that those matches create. */
  specials: Tile[];
}

export interface Judgement {
  played: Forecast;
  /** The best move, or undefined if it is not significantly better than the played move. */
  better: Forecast | undefined;
  /** How much more `better` was worth, or 0. */
  missed: number;
}

/** Compares a legal move with the best one. It uses only the public view, so the actual refills have no effect. */
export function judgeMove(view: DuelView, settings: DuelSettings, { from, to }: Swap): Judgement {
  const forecasts = forecastMoves(view, settings);
  const find = (swap: Swap): Forecast | undefined => forecasts.find(({ move }) => isSame(move, swap));
  const played = { ...(find({ from, to }) ?? find({ from: to, to: from }))!, move: { from, to } };
  const best = forecasts.reduce((leader, next) => (next.worth > leader.worth ? next : leader));
  const lead = best.worth - played.worth;
  return lead > CLEAR_LEAD * Math.sqrt(best.doubt ** 2 + played.doubt ** 2)
    ? { played, better: best, missed: lead }
    : { played, better: undefined, missed: 0 };
}

function forecastMoves(view: DuelView, settings: DuelSettings): Forecast[] {
  const board = unpackBoard(view.board);
  const moves = distinctSwaps(board);
  const judge = judgeFor(view, settings);
  const random = new Random(view.board, 'review');
  // Moves are sampled one at a time, so that few outcomes are in memory at once.
  return moves.map((move) => {
    const assess = (outcome: MoveOutcome, after: Board): [MoveOutcome, number] => [
      outcome,
      judge(outcome, after),
    ];
    const [tries] = imagine(board, [move], swapRules(settings), SAMPLES, random, assess);
    const mean = (measure: (outcome: MoveOutcome, worth: number) => number): number =>
      sum(tries.map((each) => measure(...each))) / SAMPLES;
    const worth = mean((_, each) => each);
    const [[first]] = tries;
    return {
      move,
      worth,
      doubt: Math.sqrt(mean((_, each) => (each - worth) ** 2) / SAMPLES),
      points: mean(({ score }) => score),
      risk: mean(({ exploded }) => Number(exploded)),
      extraMove: earnsExtraMove(first, view.extra, settings),
      matches: first.steps[0].matches.map(({ cells }) => cells.length),
      specials: first.steps[0].created.map(({ tile }) => tile),
    };
  });
}

/**
 * Lists the legal swaps. A swap of two whirls or lanterns is listed in both directions, because its blast is centred on
 * the destination cell.
 */
function distinctSwaps(board: Board): Swap[] {
  return legalSwaps(board).flatMap(({ from, to }) => {
    const directed = [from, to].every((position) => clearsArea(board.tiles[cellOf(position)]));
    return [{ from, to }, ...(directed ? [{ from: to, to: from }] : [])];
  });
}

function isSame(a: Swap, b: Swap): boolean {
  return cellOf(a.from) === cellOf(b.from) && cellOf(a.to) === cellOf(b.to);
}
