import type { ComponentChildren, JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { explainLoad } from '../troubles.ts';
import { Problem } from './fields.tsx';

interface Props<T> {
  answer: T | Refusal | undefined;
  children: (answer: T) => ComponentChildren;
}

/** Renders its children with the server's response. Without one, it shows a loading message or the refusal. */
export function Awaited<T>({ answer, children }: Props<T>): JSX.Element {
  if (answer === undefined) return <p class="detail loading">Loading…</p>;
  return answer instanceof Refusal ? <Problem text={explainLoad(answer)} /> : <>{children(answer)}</>;
}
