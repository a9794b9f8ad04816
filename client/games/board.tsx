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
  /** Tells one seat's board from another's. */
  owner?: number;
  canMove: boolean;
  /** When the server will take a move on this board. */
  openAt?: number;
  /** How the game stands, in words. */
  standing: () => string;
  /** A good move, which an idle player is shown unasked. Without it, a hint is merely a legal move. */
  advise?: () => Move;
  moves?: 'swap' | 'shift';
  skin?: Skin;
  children?: ComponentChildren;
}

/** Puts the Phaser board view in the page, shows it the feed, and sends on its moves. */
export function Board(props: Props): JSX.Element {
  const { feed, field, owner, canMove, advise, moves = 'swap', skin = 'festival' } = props;
  const { board, n, account } = field;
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

  // Not after the next paint, so that the view takes a move as soon as the page says that it may.
  useLayoutEffect(() => {
    view?.show({ key: `${feed.key}/${owner}`, board, n, account, canMove });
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

/** Describes the grid to a screen reader, and stands beside it for whoever else uses the keys. */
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
