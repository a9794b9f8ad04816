import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { legalMoves, type Move } from '../../shared/match3/moves.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import type { PlayfieldView } from '../../shared/match3/playfield.ts';
import type { Skin } from '../art/tiles.ts';
import type { Feed } from '../feeds/feed.ts';
import type { BoardOptions } from '../views/board/contract.ts';
import { moveName } from '../views/wording.ts';
import { useCues } from './cues.ts';
import { useLazyView } from './lazy-view.ts';

const IDLE_HINT_MS = 6000;

interface Props {
  feed: Feed;
  field: PlayfieldView;
  /** The seat that owns the board, in modes where each seat has its own. */
  owner?: number;
  canMove: boolean;
  /** The match time from which the server accepts a move on this board. */
  openAt?: number;
  /** Describes the state of the game for a screen reader. */
  standing: () => string;
  /** Suggests a good move, which is shown automatically to an idle player. Without it, a hint is any legal move. */
  advise?: () => Move;
  moves?: 'swap' | 'shift';
  skin?: Skin;
  children?: ComponentChildren;
}

/** Mounts the Phaser board view, passes it each update from the feed, and sends the player's moves to the feed. */
export function Board(props: Props): JSX.Element {
  const { feed, field, owner, canMove, advise, moves = 'swap', skin = 'festival' } = props;
  const { board, n, account: steps } = field;
  const { say, play } = useCues();
  const element = useRef<HTMLDivElement>(null);
  const keysId = useId();
  const [hint, setHint] = useState<Move>();

  function giveHint(): void {
    if (!canMove) return say('You cannot move now.');
    const move = advise?.() ?? legalMoves(unpackBoard(board), moves, 1)[0];
    setHint(move);
    say(`Hint: move ${moveName(unpackBoard(board), move, skin)}.`);
  }

  const handlers = useRef<Pick<BoardOptions, 'onMove' | 'onAsk'>>(undefined);
  handlers.current = {
    async onMove(move) {
      const refusal = await feed.input({ n, ...move }, props.openAt);
      if (refusal) say(refusal.message);
      return !refusal;
    },
    onAsk: (question) => (question === 'hint' ? giveHint() : say(props.standing())),
  };
  const view = useLazyView(async () => {
    const { BoardView } = await import('../views/board/view.ts');
    return () =>
      new BoardView(element.current!, {
        ...{ moves, skin, keysId, say, play },
        onMove: (move) => handlers.current!.onMove(move),
        onAsk: (question) => handlers.current!.onAsk(question),
      });
  }, [moves, skin]);

  // A layout effect runs before the next paint, so the view accepts moves as soon as the page says that it is open.
  useLayoutEffect(() => {
    view?.show({ key: `${feed.key}/${owner}`, board, n, steps, canMove });
    setHint(undefined);
    if (!canMove || !advise) return;
    const timer = setTimeout(() => setHint(advise()), Math.max(field.readyAt - feed.now(), 0) + IDLE_HINT_MS);
    return () => clearTimeout(timer);
  }, [view, feed.key, owner, n, canMove]);
  useEffect(() => view?.setSpeed(feed.speed), [view, feed.speed]);
  useEffect(() => view?.setHint(hint), [view, hint]);

  return (
    <div class="stage">
      <div ref={element} class="board" />
      <Keys id={keysId} moves={moves} />
      {feed.playing && (
        <button class="ask-hint" onClick={giveHint}>
          Hint
        </button>
      )}
      {props.children}
    </div>
  );
}

/** The keyboard help. It is the grid's description for screen readers, and is shown to sighted keyboard users. */
function Keys({ id, moves }: { id: string; moves: BoardOptions['moves'] }): JSX.Element {
  return (
    <p id={id} class="panel keys">
      <kbd>Arrows</kbd> move about. <br />
      <kbd>Space</kbd> {moves === 'swap' ? 'picks up, then an arrow swaps.' : 'grabs a line, and lets it go.'}{' '}
      <br />
      <kbd>H</kbd> gives a hint.{' '}
      <span class="visually-hidden">
        S tells the score, goals and time. R reads the row, and C the column.
      </span>
    </p>
  );
}

/** When the last animation on any seat's board ends. */
export function lastSettled({ seats }: { seats: PlayfieldView[] }): number {
  return Math.max(...seats.map((seat) => seat.readyAt));
}
