import { Refusal } from '../game/refusal.ts';
import { type Board, cellAt, emptyBoard, MAX_SIZE, MIN_SIZE } from './board.ts';
import {
  COLOURS,
  HIT,
  ICE_LAYERS,
  Kind,
  makeTile,
  MAX_COUNTER,
  RAINBOW,
  type Tile,
  WILDCARD,
} from './tiles.ts';

function listTiles(): Map<string, Tile> {
  const tiles = new Map([
    ['@', RAINBOW],
    ['*', WILDCARD],
  ]);
  COLOURS.forEach((letter, colour) => {
    tiles.set(letter, makeTile(colour));
    tiles.set(`${letter}-`, makeTile(colour, Kind.whirlH));
    tiles.set(`${letter}|`, makeTile(colour, Kind.whirlV));
    tiles.set(`${letter}#`, makeTile(colour, Kind.lantern));
    tiles.set(`${letter}x`, makeTile(colour, Kind.multiplier));
    for (let layers = 1; layers <= ICE_LAYERS; layers++) {
      tiles.set(`${letter}~${layers}`, makeTile(colour, Kind.frozen, layers));
    }
    for (let moves = 0; moves <= MAX_COUNTER; moves++) {
      tiles.set(`${letter}!${moves}`, makeTile(colour, Kind.bomb, moves));
    }
  });
  return tiles;
}

const TILE_BY_TEXT = listTiles();
const TEXT_BY_TILE: string[] = Array<string>(HIT);
for (const [text, tile] of TILE_BY_TEXT) TEXT_BY_TILE[tile] = text;
const PACKED_TILE = /[A-Z@*][^A-Z@*]*/g;

export function parseTile(text: string): Tile | undefined {
  return TILE_BY_TEXT.get(text.charAt(0).toUpperCase() + text.slice(1).toLowerCase());
}

export function makeTileText(tile: Tile): string {
  return TEXT_BY_TILE[tile];
}

export function parseBoard(text: string): Board | Refusal {
  const rows = text
    .split(/[/\r\n]/)
    .map((row) => row.trim())
    .filter((row) => row !== '')
    .map((row) => row.split(/\s+/));
  const refuse = (message: string): Refusal => new Refusal('bad_board', message);
  const limits = `${MIN_SIZE} to ${MAX_SIZE}`;

  if (rows.length < MIN_SIZE || rows.length > MAX_SIZE) {
    return refuse(`A board has ${limits} rows, and this one has ${rows.length}.`);
  }
  const columns = rows[0].length;
  if (columns < MIN_SIZE || columns > MAX_SIZE) {
    return refuse(`A row has ${limits} cells separated by spaces, and row 0 has ${columns}.`);
  }
  const board = emptyBoard(rows.length, columns);
  for (const [row, texts] of rows.entries()) {
    if (texts.length !== columns)
      return refuse(`Row ${row} has ${texts.length} cells, but row 0 has ${columns}.`);
    for (const [column, tileText] of texts.entries()) {
      const tile = parseTile(tileText);
      if (tile === undefined)
        return refuse(`"${tileText.slice(0, 12)}" at [${row}, ${column}] is not a tile.`);
      board.tiles[cellAt(row, column)] = tile;
    }
  }
  return board;
}

/** A buffer that `makeBoardText` reuses, to avoid allocating one on each call. */
const CODES: number[] = [];

/** Builds the text from character codes, because joining 64 short strings is several times slower. */
export function makeBoardText({ rows, columns, tiles }: Board, gap = ' '): string {
  let length = 0;
  const write = (text: string): void => {
    for (let index = 0; index < text.length; index++) CODES[length++] = text.charCodeAt(index);
  };
  for (let row = 0; row < rows; row++) {
    if (row > 0) write('/');
    for (let column = 0; column < columns; column++) {
      if (column > 0) write(gap);
      write(TEXT_BY_TILE[tiles[cellAt(row, column)]]);
    }
  }
  CODES.length = length;
  return String.fromCharCode(...CODES);
}

/** The notation without its spaces, as rooms send it. */
export function packBoard(board: Board): string {
  return makeBoardText(board, '');
}

export function unpackTiles(packed: string): Tile[] {
  return (packed.match(PACKED_TILE) ?? []).map((text) => TILE_BY_TEXT.get(text)!);
}

export function unpackBoard(packed: string): Board {
  const rows = packed.split('/').map(unpackTiles);
  const board = emptyBoard(rows.length, rows[0].length);
  rows.forEach((tiles, row) => board.tiles.set(tiles, cellAt(row, 0)));
  return board;
}
