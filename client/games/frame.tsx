import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../shared/game/mode.ts';
import type { Feed } from '../feeds/feed.ts';
import { COMMENT_DELAY_MS, Cues, CuesContext } from './cues.ts';

interface Props<V extends View> {
  feed: Feed<V>;
  class?: string;
  /** The board's width over its height. */
  ratio?: number;
  /** Tells what has happened since the view before. It is not called across a jump, such as a seek. */
  commentate?: (before: V, cues: Cues) => void;
  /** Two panels, a status bar and a board, in that order. */
  children: ComponentChildren;
}

/** What every game's screen has: its layout, its sound and its live region. */
export function GameFrame<V extends View>({ feed, ratio, commentate, ...props }: Props<V>): JSX.Element {
  const [cues] = useState(() => new Cues());
  useEffect(() => cues.speaker.switchOn(), []);

  const last = useRef(feed);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = feed;
    if (!feed.result) cues.inPlay = true;
    if (commentate && before.key === feed.key && before.view !== feed.view)
      setTimeout(() => commentate(before.view, cues), COMMENT_DELAY_MS);
  });

  return (
    <CuesContext.Provider value={cues}>
      <div class={`game ${props.class ?? ''}`} style={{ '--ratio': ratio }}>
        {props.children}
        <div
          ref={cues.liveRegion}
          class="visually-hidden"
          role="region"
          aria-label="Announcements"
          aria-live="polite"
        />
      </div>
    </CuesContext.Provider>
  );
}
