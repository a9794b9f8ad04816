import type { JSX } from 'preact';
import { listingOf } from '../catalogue.ts';

export function Lesson({ mode }: { mode: string }): JSX.Element {
  return (
    <ul class="lesson">
      {listingOf(mode).lesson.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}
