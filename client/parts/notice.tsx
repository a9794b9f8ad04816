import type { ComponentChildren, JSX } from 'preact';
import type { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import { to } from '../address.ts';
import logo from '../art/logo.svg';
import { useTitle } from '../hooks.ts';
import { explainLoad, titleOf } from '../troubles.ts';

interface Props {
  title: string;
  /** Whether it will pass by itself. An ellipsis in the title says so too. */
  passing?: boolean;
  /** Ways on, besides the home page. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A whole page that says what happened, with a way on. */
export function Notice({ title, passing = title.endsWith('…'), actions, children }: Props): JSX.Element {
  useTitle(title);
  return (
    <section class={`panel notice message stack ${passing ? 'passing' : ''}`}>
      <img src={logo} alt="" width="88" height="88" />
      <div class="stack" role="status">
        <h1>{title}</h1>
        {children && <p>{children}</p>}
      </div>
      {actions}
      <a class={`button ${passing || actions ? '' : 'primary'}`} href={to('')}>
        Back to the games
      </a>
    </section>
  );
}

interface RefusedProps extends Omit<Props, 'passing'> {
  refusal: Refusal;
}

/**
 * The notice for a page that the server refused. `title` stands where the refusal has none of its own, and
 * `children` say what to do if the thing is not found.
 */
export function Refused({ refusal, title, actions, children }: RefusedProps): JSX.Element {
  return (
    <Notice title={titleOf(refusal) ?? title} passing={isTemporary(refusal)} actions={actions}>
      {explainLoad(refusal)} {refusal.code === 'not_found' && children}
    </Notice>
  );
}
