import type { ComponentChildren, JSX } from 'preact';
import { to } from '../address.ts';

/** A whole page that says what happened, with a way on. */
export function Notice({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <section class="panel notice stack" role="status">
      <h1>{title}</h1>
      {children && <p>{children}</p>}
      <a class="button" href={to('')}>
        Back to the games
      </a>
    </section>
  );
}
