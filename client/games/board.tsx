import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Move } from '../../shared/match3/moves.ts';
import type { PlayfieldView } from '../../shared/match3/playfield.ts';
import type { Skin } from '../art/tiles.ts';
import type { Feed } from '../feeds/feed.ts';
import { useLazyView } from './lazy-view.ts';

interface Props {
  feed: Feed;
  field: PlayfieldView;
  /** Tells one seat's board from another's. */
  owner?: number;
  canMove: boolean;
  /** When the server will take a move on this board. */
  openAt?: number;
  hint?: Move;
  moves?: 'swap' | 'shift';
  skin?: Skin;
  children?: ComponentChildren;
}

/** Puts the Phaser board view in the page, shows it the feed, and sends on its moves. */
export function Board(props: Props): JSX.Element {
  const { feed, field, owner, canMove, hint, moves = 'swap', skin = 'festival' } = props;
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  const [announcement, announce] = useState('');

  const view = useLazyView(async () => {
    const onMove = async (move: Move): Promise<boolean> => {
      const { feed, field, openAt } = latest.current;
      return !(await feed.input({ n: field.n, ...move }, openAt));
    };
    const { BoardView } = await import('../views/board/view.ts');
    return () => new BoardView(element.current!, { moves, skin, onMove, announce });
  }, [moves, skin]);

  const { board, n, account } = field;
  // Not after the next paint, so that the view takes a move as soon as the page says that it may.
  useLayoutEffect(
    () => view?.show({ key: `${feed.key}/${owner}`, board, n, account, canMove }),
    [view, feed.key, owner, n, canMove],
  );
  useEffect(() => view?.setSpeed(feed.speed), [view, feed.speed]);
  useEffect(() => view?.setHint(hint), [view, hint]);

  return (
    <div class="stage">
      <div
        ref={element}
        class="board"
        role="application"
        aria-label="The board. Arrow keys move, and Space picks up."
      />
      <p class="visually-hidden" aria-live="polite">
        {announcement}
      </p>
      {props.children}
    </div>
  );
}

/** When the last animation on any seat's board ends. */
export function lastSettled({ seats }: { seats: PlayfieldView[] }): number {
  return Math.max(...seats.map((seat) => seat.readyAt));
}
