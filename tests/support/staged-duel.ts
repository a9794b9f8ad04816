import { playOut } from '../../shared/bots/selfplay.ts';
import { Random } from '../../shared/game/random.ts';
import { type Board, cellOf, cellsOf, cloneBoard } from '../../shared/match3/board.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import { playMove } from '../../shared/match3/resolution.ts';
import { legalSwaps, type Swap } from '../../shared/match3/swaps.ts';
import { type Kind, kindOf } from '../../shared/match3/tiles.ts';
import { duel, type DuelView } from '../../shared/modes/duel.ts';
import { swapRules } from '../../shared/modes/swap-board.ts';
import type { Replay } from '../../shared/replay/format.ts';

const SETTINGS = duel.options.parse({ turns: 50 });

export interface StagedDuel {
  replay: Replay;
  /** How many inputs come before the swap. */
  before: number;
}

/** Plays duels until one has a swap of these two kinds of tile. Until then, the players save up tiles of those kinds. */
export function stageDuel(pair: [Kind, Kind]): StagedDuel {
  for (let attempt = 0; ; attempt++) {
    const random = new Random(`${attempt}`, 'hoarding');
    const game = playOut(duel, SETTINGS, ['exec', 'exec'], `staged ${attempt}`);
    let before: number | undefined;
    let turn = game.next();
    while (!turn.done) {
      const { board: packed, n } = turn.value.view as DuelView;
      const board = unpackBoard(packed);
      const swaps = legalSwaps(board);
      const wanted = swaps.find((swap) => joins(board, swap, pair));
      if (wanted) before ??= n;
      turn = game.next({ n, ...(wanted ?? bestForHoarding(board, swaps, pair, random)) });
    }
    if (before !== undefined) return { replay: turn.value, before };
  }
}

function joins({ tiles }: Board, { from, to }: Swap, pair: Kind[]): boolean {
  return [from, to].every((end, index) => kindOf(tiles[cellOf(end)]) === pair[index]);
}

function bestForHoarding(board: Board, swaps: Swap[], pair: Kind[], random: Random): Swap {
  const hoards = swaps.map((swap) => {
    const after = cloneBoard(board);
    playMove(after, swap, swapRules(SETTINGS), random);
    return cellsOf(after, (tile) => pair.includes(kindOf(tile))).length;
  });
  const most = Math.max(...hoards);
  return random.pick(swaps.filter((_, index) => hoards[index] === most));
}
