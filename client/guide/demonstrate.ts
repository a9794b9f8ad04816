import { Random } from '../../shared/game/random.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { BlastKind } from '../../shared/match3/blasts.ts';
import { type Board, type Cell, cellOf, cellsOf, cloneBoard } from '../../shared/match3/board.ts';
import { applyMove, isSwap } from '../../shared/match3/moves.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import { playMove, type Step } from '../../shared/match3/resolution.ts';
import { evenPalette } from '../../shared/match3/rules.ts';
import { lineCells } from '../../shared/match3/shifts.ts';
import { colourOf, COLOURS, countedDown, Kind, kindOf, makeTile } from '../../shared/match3/tiles.ts';
import { EFFECTS } from '../../shared/modes/combat.ts';
import type { Example } from './examples.ts';

const FIRED_BY: Partial<Record<BlastKind, Kind>> = {
  row: Kind.whirlH,
  column: Kind.whirlV,
  burst: Kind.lantern,
};

interface Demonstration {
  before: Board;
  /** The cells that the example is about. */
  cast: Cell[];
  moved: Cell[];
  /** The board after the move's first step, with the cleared tiles still in place. */
  after: Board;
  step: Step;
}

/** Plays an example through the real rules, so that the guide's pictures always agree with the game. */
export function demonstrate({ title, board, move, seed = '' }: Example): Demonstration {
  const moves = isSwap(move) ? 'swap' : 'shift';
  const colours = moves === 'swap' ? COLOURS.length : EFFECTS.length;
  const texts = board.split('/').map((row) => row.split(' '));
  const before = fillIn(
    texts,
    COLOURS.slice(0, colours).filter((colour) => !board.includes(colour)),
  );

  const rules = { moves, level: 1, palette: evenPalette(colours) } as const;
  const outcome = playMove(cloneBoard(before), move, rules, new Random(seed, 'guide'));
  if (outcome instanceof Refusal) throw new Error(`${title}: ${outcome.message}`);
  const [step] = outcome.steps;

  const after = cloneBoard(before);
  applyMove(after, move);
  for (const { kind, cell } of step.blasts) {
    const [tile, special] = [after.tiles[cell], FIRED_BY[kind]];
    // A blast from a plain tile means that a rainbow turned it into a special, so it is drawn as that special.
    if (special && kindOf(tile) === Kind.plain) after.tiles[cell] = makeTile(colourOf(tile), special);
  }
  for (const cell of step.cracked) after.tiles[cell] = countedDown(after.tiles[cell]);
  for (const { cell, tile } of step.created) after.tiles[cell] = tile;
  return {
    before,
    cast: cellsOf(before).filter((_, index) => texts.flat()[index] !== '.'),
    moved: isSwap(move) ? [move.from, move.to].map(cellOf) : lineCells(before, move.axis, move.index),
    after,
    step,
  };
}

/** Replaces each `.` with one of the spare colours, in a pattern that makes no match. */
function fillIn(texts: string[][], spare: string[]): Board {
  const rows = texts.map((cells, row) =>
    cells.map((text, column) => (text === '.' ? spare[(2 * row + column) % spare.length] : text)).join(''),
  );
  return unpackBoard(rows.join('/'));
}
