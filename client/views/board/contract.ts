import type { Move } from '../../../shared/match3/moves.ts';
import type { Skin } from '../../art/tiles.ts';
import type { PlaySound } from '../../sound/sounds.ts';

export interface BoardFrame {
  /** Identifies the board by match and seat. When it changes, the view redraws without animation. */
  key: string;
  /** The authoritative board after move `n`, in packed notation. */
  board: string;
  /** Rises by one with each change to this board. */
  n: number;
  /** The packed `MoveSteps` that led from board `n - 1` to board `n`, or `''` if no move caused the change. */
  steps: string;
  /** Whether this viewer may move on this board. */
  canMove: boolean;
}

export interface BoardOptions {
  moves: 'swap' | 'shift';
  skin: Skin;
  /** The id of the element that lists the keys. */
  keysId: string;
  /** Resolves to false if the move was refused. If true, the move's frame has arrived or is about to. */
  onMove(move: Move): Promise<boolean>;
  onAsk(question: 'hint' | 'standing'): void;
  /** Announces text to screen readers. */
  say(text: string): void;
  play: PlaySound;
}
