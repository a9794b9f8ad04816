import type { Entry } from '../game/entry.ts';
import { rebuildMatch, type Setup } from '../game/match.ts';
import type { Swap } from '../match3/swaps.ts';
import type { DuelView } from '../modes/duel.ts';
import type { Judgement } from './judgement.ts';

const MISSES_FOR_EACH_PLAYER = 3;

/** The position in a duel after some number of log entries. */
export interface Moment {
  /** The match time at which this position was reached. */
  at: number;
  view: DuelView;
  /** The move played from this position, if the next log entry is a move. */
  move: Swap | undefined;
}

/** Lists every position of a verified duel. The index is the number of log entries applied. */
export function courseOf(setup: Setup, log: readonly Entry[]): Moment[] {
  const course: Moment[] = [];
  rebuildMatch(setup, log, (match) => {
    const next = log.at(match.seq);
    const move = next && 'input' in next ? (next.input as Swap) : undefined;
    course.push({ at: match.time, view: match.view() as DuelView, move });
  });
  return course;
}

/**
 * For each seat, returns the indexes of the positions with its worst moves, worst first. `judgements` has the same
 * indexes as `course`.
 */
export function biggestMisses(course: Moment[], judgements: (Judgement | undefined)[]): number[][] {
  const missed = (position: number): number => judgements[position]?.missed ?? 0;
  const ranked = [...course.keys()].filter(missed).sort((a, b) => missed(b) - missed(a));
  return course[0].view.seats.map((_, seat) =>
    ranked.filter((position) => course[position].view.turn === seat).slice(0, MISSES_FOR_EACH_PLAYER),
  );
}
