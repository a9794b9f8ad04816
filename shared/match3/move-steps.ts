import type { Blast, BlastKind } from './blasts.ts';
import { type Cell, cellAt, cellOf, columnOf, DOWN, positionOf, rowOf } from './board.ts';
import { isSwap, type Move } from './moves.ts';
import { makeTileText, unpackTiles } from './notation.ts';
import type { VisibleStep } from './steps.ts';
import { NO_COLOUR } from './tiles.ts';

/** What a move did, for animation. `docs/protocol.md` describes its text form. */
export interface MoveSteps {
  move: Move;
  steps: VisibleStep[];
  shuffled: boolean;
}

const BLAST_LETTERS: Record<BlastKind, string> = {
  row: 'h',
  column: 'v',
  burst: 'b',
  threeRows: 'H',
  threeColumns: 'V',
  bigBurst: 'B',
  everything: 'E',
  colour: 'c',
};
const BLAST_KINDS = Object.keys(BLAST_LETTERS) as BlastKind[];
const DIGITS = '0123456789ab';
const CELL_TEXTS = Array.from(
  { length: DOWN * DOWN },
  (_, cell) => DIGITS[rowOf(cell)] + DIGITS[columnOf(cell)],
);
const SHUFFLED = '?';

export function packSteps({ move, steps, shuffled }: MoveSteps): string {
  return (
    makeMoveText(move) +
    (shuffled ? SHUFFLED : '') +
    (steps.length > 0 ? ';' : '') +
    listed(steps, makeStepText, ';')
  );
}

export function unpackSteps(text: string): MoveSteps {
  const [head, ...steps] = text.split(';');
  const shuffled = head.endsWith(SHUFFLED);
  return { move: parseMove(shuffled ? head.slice(0, -1) : head), steps: steps.map(parseStep), shuffled };
}

function makeMoveText(move: Move): string {
  return isSwap(move)
    ? `s${makeCellText(cellOf(move.from))}${makeCellText(cellOf(move.to))}`
    : `${move.axis[0]}${DIGITS[move.index]}${move.offset}`;
}

function parseMove(text: string): Move {
  if (text[0] !== 's') {
    const axis = text[0] === 'r' ? 'row' : 'column';
    return { axis, index: DIGITS.indexOf(text[1]), offset: Number(text.slice(2)) };
  }
  const [from, to] = parseCells(text.slice(1)).map(positionOf);
  return { from, to };
}

function makeStepText({ score, removed, refills, cracked, created, blasts }: VisibleStep): string {
  const tiles = `${listed(removed, makeCellText)},${listed(refills, makeTileText)},${listed(cracked, makeCellText)}`;
  return `${score},${tiles},${listed(created, makeCreationText, ' ')},${listed(blasts, makeBlastText, ' ')}`;
}

/** Does the work of `map` and `join`, which are several times slower on lists this short. */
function listed<T>(items: readonly T[], makeText: (item: T) => string, gap = ''): string {
  let text = '';
  for (const item of items) text += text === '' ? makeText(item) : gap + makeText(item);
  return text;
}

function makeCreationText({ cell, tile }: VisibleStep['created'][number]): string {
  return makeCellText(cell) + makeTileText(tile);
}

function parseStep(text: string): VisibleStep {
  const [score, removed, refills, cracked, created, blasts] = text.split(',');
  return {
    score: Number(score),
    removed: parseCells(removed),
    refills: unpackTiles(refills),
    cracked: parseCells(cracked),
    created: words(created).map((word) => ({ cell: parseCell(word), tile: unpackTiles(word.slice(2))[0] })),
    blasts: words(blasts).map(parseBlast),
  };
}

function makeBlastText({ kind, cell, colour }: Blast): string {
  return makeCellText(cell) + BLAST_LETTERS[kind] + (colour === NO_COLOUR ? '' : colour);
}

function parseBlast(word: string): Blast {
  const kind = BLAST_KINDS.find((candidate) => BLAST_LETTERS[candidate] === word[2])!;
  return { kind, cell: parseCell(word), colour: word.length > 3 ? Number(word[3]) : NO_COLOUR };
}

function makeCellText(cell: Cell): string {
  return CELL_TEXTS[cell];
}

function parseCell(text: string): Cell {
  return cellAt(DIGITS.indexOf(text[0]), DIGITS.indexOf(text[1]));
}

function parseCells(text: string): Cell[] {
  return (text.match(/../g) ?? []).map(parseCell);
}

function words(text: string): string[] {
  return text === '' ? [] : text.split(' ');
}
