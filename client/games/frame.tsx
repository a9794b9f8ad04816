import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../shared/game/mode.ts';
import type { Feed } from '../feeds/feed.ts';
import { COMMENT_DELAY_MS, Cues, CuesContext } from './cues.ts';

interface Props<V extends View> {
  feed: Feed<V>;
  class?: string;
  /** The board's width divided by its height. */
  ratio?: number;
  /** Announces what has changed since the previous view. It is not called after a jump, such as a seek. */
  commentate?: (before: V, cues: Cues) => void;
  /** Two panels, a status bar and a board, in that order. */
  children: ComponentChildren;
}

/** Provides the layout, the sound and the ARIA live region that every game's screen needs. */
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
