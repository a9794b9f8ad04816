import type { Move } from '../../../shared/match3/moves.ts';
import type { Skin } from '../../art/tiles.ts';
import type { PlaySound } from '../../sound/sounds.ts';

export interface BoardFrame {
  /** Names the board being followed (match and seat). When it changes, the view snaps. */
  key: string;
  /** The true board after move `n`, in packed notation. */
  board: string;
  /** Rises by one with each change to this board. */
  n: number;
  /** The account of the move that led from `n - 1` to `n`, or `''` if there was none. */
  account: string;
  /** Whether this viewer may move on this board. */
  canMove: boolean;
}

export interface BoardOptions {
  moves: 'swap' | 'shift';
  skin: Skin;
  /** The id of the element that lists the keys. */
  keysId: string;
  /** Resolves false if the move was refused. On true, its frame has arrived or is about to. */
  onMove(move: Move): Promise<boolean>;
  onAsk(question: 'hint' | 'standing'): void;
  /** Words for a screen reader. */
  say(text: string): void;
  play: PlaySound;
}
