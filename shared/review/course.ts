import type { Entry } from '../game/entry.ts';
import { rebuildMatch, type Setup } from '../game/match.ts';
import type { Swap } from '../match3/swaps.ts';
import type { DuelView } from '../modes/duel.ts';
import type { Judgement } from './judgement.ts';

const MISSES_FOR_EACH_PLAYER = 3;

/** A duel as it stood at one point of its log. */
export interface Moment {
  /** The match time at which it arose. */
  at: number;
  view: DuelView;
  /** The move made from here, if the log goes on with one. */
  move: Swap | undefined;
}

/** The moments of a duel that has verified, by how many entries had been played. */
export function courseOf(setup: Setup, log: readonly Entry[]): Moment[] {
  const course: Moment[] = [];
  rebuildMatch(setup, log, (match) => {
    const next = log.at(match.seq);
    const move = next && 'input' in next ? (next.input as Swap) : undefined;
    course.push({ at: match.time, view: match.view() as DuelView, move });
  });
  return course;
}

/** The positions of each player's biggest missed chances, biggest first. `judgements` is by position. */
export function biggestMisses(course: Moment[], judgements: (Judgement | undefined)[]): number[][] {
  const missed = (position: number): number => judgements[position]?.missed ?? 0;
  const ranked = [...course.keys()].filter(missed).sort((a, b) => missed(b) - missed(a));
  return course[0].view.seats.map((_, seat) =>
    ranked.filter((position) => course[position].view.turn === seat).slice(0, MISSES_FOR_EACH_PLAYER),
  );
}
