import type { JSX } from 'preact';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';

/** A mode's short instructions. With `inRoom`, the guide opens in a new tab so that the player stays at the table. */
export function Lesson({ mode, inRoom }: { mode: string; inRoom?: boolean }): JSX.Element {
  const { lesson, guide } = listingOf(mode);
  return (
    <ul class="lesson">
      {lesson.map((line) => (
        <li>{line}</li>
      ))}
      {guide && (
        <li>
          <a href={to(guide)} target={inRoom ? '_blank' : undefined}>
            See it in pictures{inRoom && ', in a new tab'}
          </a>
        </li>
      )}
    </ul>
  );
}
