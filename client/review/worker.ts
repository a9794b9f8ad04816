import type { DuelSettings } from '../../shared/modes/duel.ts';
import type { Moment } from '../../shared/review/course.ts';
import { judgeMove } from '../../shared/review/judgement.ts';

export interface Assignment {
  course: Moment[];
  settings: DuelSettings;
}

/** Posts one message for each position, in order: the judgement of its move, or null if it has no move. */
addEventListener('message', ({ data: { course, settings } }: MessageEvent<Assignment>) => {
  for (const { view, move } of course) postMessage(move ? judgeMove(view, settings, move) : null);
});
