import type { ComponentChildren, JSX } from 'preact';

interface ChapterProps {
  title: string;
  intro?: string;
  /** List items. */
  children: ComponentChildren;
}

export function Chapter({ title, intro, children }: ChapterProps): JSX.Element {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      {intro && <p>{intro}</p>}
      <ul class="chapter">{children}</ul>
    </section>
  );
}

interface PieceProps {
  title: string;
  picture: JSX.Element;
  children?: ComponentChildren;
}

/** A guide entry that shows one game element's picture beside its description. */
export function Piece({ title, picture, children }: PieceProps): JSX.Element {
  return (
    <li class="piece">
      <span aria-hidden="true">{picture}</span>
      <div>
        <h3>{title}</h3>
        {children && <p>{children}</p>}
      </div>
    </li>
  );
}
