import type { Random } from '../game/random.ts';
import { Refusal } from '../game/refusal.ts';
import { COLUMNS, rowOf, ROWS } from './geometry.ts';

/** One byte per cell, in reading order: 0 if empty, else hit points or `UNBREAKABLE`. A power-up adds `POWERED`. */
export type Bricks = Uint8Array;

export const MOST_HIT_POINTS = 9;
export const UNBREAKABLE = 10;
export const POWERED = 16;
const POWER_UP_ODDS = 4;

/** The character for each byte value. Letters are bricks with power-ups, and are not allowed in a written layout. */
const SYMBOLS = '.123456789#      abcdefghi';

export function hitPointsOf(brick: number): number {
  return brick === UNBREAKABLE ? 0 : brick % POWERED;
}

export function breakableCells(bricks: Bricks): number[] {
  const cells = [];
  for (let cell = 0; cell < bricks.length; cell++) if (hitPointsOf(bricks[cell]) > 0) cells.push(cell);
  return cells;
}

export function packBricks(bricks: Bricks): string {
  const codes: number[] = [];
  for (const brick of bricks) codes.push(SYMBOLS.charCodeAt(brick));
  return String.fromCharCode(...codes);
}

export function unpackBricks(text: string): Bricks {
  const bricks = new Uint8Array(ROWS * COLUMNS);
  for (let cell = 0; cell < text.length; cell++) bricks[cell] = SYMBOLS.indexOf(text[cell]);
  return bricks;
}

export function makeLayout(bricks: Bricks, rows: number): string[] {
  const text = packBricks(bricks.map((brick) => brick % POWERED));
  return Array.from({ length: rows }, (_, row) => text.slice(row * COLUMNS, (row + 1) * COLUMNS));
}

/** Parses a layout with one line per row. Error messages count rows and columns from 0. */
export function parseLayout(lines: readonly string[]): Bricks | Refusal {
  if (lines.length > ROWS) return refuse(`Row ${ROWS} does not fit: a layout has at most ${ROWS} rows.`);
  const rows = lines.map((line) => line.trim());
  for (const [row, line] of rows.entries()) {
    const stray = /[^1-9#.]/u.exec(line);
    if (stray) {
      const symbol = JSON.stringify(stray[0]);
      return refuse(`Row ${row} has ${symbol} in column ${stray.index}. A cell is 1 to 9, "#" or ".".`);
    }
    if (line.length !== COLUMNS)
      return refuse(`Row ${row} does not fit: it has ${line.length} cells, and a row has ${COLUMNS}.`);
  }
  const bricks = unpackBricks(rows.join(''));
  const breakable = breakableCells(bricks);
  if (breakable.length === 0) return refuse('No row has a breakable brick.');
  const open = reachableCells(bricks);
  const sealed = breakable.find((cell) => !open.has(cell));
  if (sealed === undefined) return bricks;
  return refuse(
    `Row ${rowOf(sealed)} has a brick in column ${sealed % COLUMNS} that is sealed behind unbreakable ones.`,
  );
}

function refuse(message: string): Refusal {
  return new Refusal('bad_board', message);
}

/** Flood-fills from below the grid to find the cells that a ball can reach. Row −1 is the open space above the grid. */
function reachableCells(bricks: Bricks): Set<number> {
  const reached = new Set([bricks.length]);
  for (const cell of reached) {
    const column = (cell + COLUMNS) % COLUMNS;
    const beside = [column > 0 ? cell - 1 : cell, column < COLUMNS - 1 ? cell + 1 : cell];
    for (const next of [...beside, cell - COLUMNS, cell + COLUMNS]) {
      if (next >= -COLUMNS && next < bricks.length + COLUMNS && bricks[next] !== UNBREAKABLE)
        reached.add(next);
    }
  }
  return reached;
}

export function rollPowerUps(bricks: Bricks, random: Random): void {
  for (const cell of breakableCells(bricks)) if (random.below(POWER_UP_ODDS) === 0) bricks[cell] += POWERED;
}
