import type { ComponentChildren, JSX } from 'preact';
import type { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import { to } from '../address.ts';
import logo from '../art/logo.svg';
import { useTitle } from '../hooks.ts';
import { explainLoad, titleOf } from '../troubles.ts';

interface Props {
  title: string;
  /** Whether the condition is temporary. It defaults to true if the title ends with an ellipsis. */
  passing?: boolean;
  /** Buttons to show in addition to the link to the home page. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A full-page message with a link to the home page. */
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
 * The notice for a page whose request was refused. `title` is used unless the refusal's code has its own heading, and
 * `children` are shown only for `not_found`.
 */
export function Refused({ refusal, title, actions, children }: RefusedProps): JSX.Element {
  return (
    <Notice title={titleOf(refusal) ?? title} passing={isTemporary(refusal)} actions={actions}>
      {explainLoad(refusal)} {refusal.code === 'not_found' && children}
    </Notice>
  );
}
