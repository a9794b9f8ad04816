import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { MOVE_WORTH } from '../../shared/modes/duel.ts';
import { biggestMisses } from '../../shared/review/course.ts';
import type { Playback } from '../feeds/replay.ts';
import { ScoreChart } from './chart.tsx';
import { Commentary } from './commentary.tsx';
import { MissedChances, MoveTable } from './moves.tsx';
import './review.css';
import type { Study } from './study.ts';

export function Review({ study, playback }: { study: Study; playback: Playback }): JSX.Element {
  const { course, judgements, failed } = study;
  const { position, playing } = playback;
  const panel = useRef<HTMLElement>(null);
  const done = judgements.length === course.length;
  const misses = done ? biggestMisses(course, judgements) : [];

  function onPick(picked: number): void {
    playback.seek(picked);
    // On a phone the list is below the board, which may have scrolled out of sight.
    const stage = panel.current!.parentElement!.querySelector('.stage')!;
    if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
  }
  const picking = { study, position, onPick };

  return (
    <section ref={panel} class="panel stack review" aria-labelledby="review-title">
      <h2 id="review-title">Review</h2>
      <div class="commentary" aria-live="polite" aria-atomic="true">
        {playing ? (
          <p class="detail">Pause, or choose a move, to compare it with the best one.</p>
        ) : (
          <Commentary study={study} position={position} />
        )}
      </div>
      {done ? (
        <MissedChances {...picking} misses={misses} />
      ) : failed ? (
        <p class="problem" role="alert">
          The moves could not be judged. Reload the page to try again.
        </p>
      ) : (
        <label>
          Judging the moves…
          <progress value={judgements.length} max={course.length} />
        </label>
      )}
      <ScoreChart {...picking} misses={misses.flat()} />
      <div>
        <MoveTable {...picking} />
        <details>
          <summary>How moves are judged</summary>
          <p class="detail">
            Every legal move is tried many times with imagined new tiles, so luck counts for nothing. A move
            is worth its average score, and {MOVE_WORTH} more if it earns an extra move. What it leaves on the
            board for the next move is not counted.
          </p>
        </details>
      </div>
    </section>
  );
}
