import { z } from 'zod';
import { Random } from '../game/random.ts';
import { parse, Refusal } from '../game/refusal.ts';
import { type Board, type Cell, cellsOf, cloneBoard, namePosition, positionOf } from '../match3/board.ts';
import { findMatches, type TileMatch } from '../match3/detection.ts';
import { applyMove, legalMoves, type Move } from '../match3/moves.ts';
import { makeBoardText, makeTileText, parseBoard } from '../match3/notation.ts';
import { playMove, type Step } from '../match3/resolution.ts';
import { evenPalette, MIN_COLOURS, type Rules, SPAWNS } from '../match3/rules.ts';
import { shiftSchema, swapSchema } from '../match3/schemas.ts';
import { applyStep } from '../match3/steps.ts';
import { COLOURS, Kind, kindOf } from '../match3/tiles.ts';

const requestSchema = z.strictObject({
  board: z.string('expected text such as "R G B/G B R/B R G"'),
  move: z.unknown().optional(),
  rules: z.enum(['swap', 'shift']).default('swap'),
  level: z.int().min(1).default(1),
  colours: z.int().min(MIN_COLOURS).max(COLOURS.length).default(COLOURS.length),
  seed: z.string().normalize().default(''),
});

const MOVES = {
  swap: { schema: z.object({ move: swapSchema }), example: '{"from": [0, 0], "to": [0, 1]}' },
  shift: { schema: z.object({ move: shiftSchema }), example: '{"axis": "row", "index": 0, "offset": 1}' },
};

/** Describes a board, or plays a move on it. */
export function simulateMatch3(data: unknown): object | Refusal {
  const request = parse(requestSchema, data);
  if (request instanceof Refusal) return request;
  const rules: Rules = {
    moves: request.rules,
    level: request.level,
    palette: evenPalette(request.colours),
    spawns: request.rules === 'swap' ? SPAWNS : undefined,
  };
  const move = readMove(request.move, rules);
  if (move instanceof Refusal) return move;
  const board = readBoard(request.board, rules);
  if (board instanceof Refusal) return board;

  const matches = findMatches(board);
  if (!move) {
    return {
      matches: matches.map(describeMatch),
      legalMoves: matches.length === 0 ? legalMoves(board, rules.moves) : [],
    };
  }
  if (matches.length > 0) {
    const place = nameCell(matches[0].cells[0]);
    return new Refusal('unsettled_board', `A move needs a settled board, but a match starts at ${place}.`);
  }
  return describeMove(board, move, rules, new Random(request.seed, 'simulate'));
}

function readMove(move: unknown, { moves }: Rules): Move | undefined | Refusal {
  if (move === undefined || move === null) return undefined;
  const { schema, example } = MOVES[moves];
  const parsed = parse<{ move: Move }>(schema, { move });
  if (!(parsed instanceof Refusal)) return parsed.move;
  return new Refusal(parsed.code, `${parsed.message}. With "rules": "${moves}", a move is like ${example}.`);
}

function readBoard(text: string, { moves }: Rules): Board | Refusal {
  const board = parseBoard(text);
  if (board instanceof Refusal || moves === 'swap') return board;
  const [special] = cellsOf(board, (tile) => kindOf(tile) !== Kind.plain);
  if (special === undefined) return board;
  const tile = makeTileText(board.tiles[special]);
  return new Refusal(
    'bad_board',
    `Shift games have plain tiles only, but ${nameCell(special)} is "${tile}".`,
  );
}

function describeMove(board: Board, move: Move, rules: Rules, random: Random): object | Refusal {
  // The engine does not keep the board after each step, so the steps are replayed on a copy to recover those boards.
  const shown = cloneBoard(board);
  const outcome = playMove(board, move, rules, random);
  if (outcome instanceof Refusal) return outcome;

  applyMove(shown, move);
  const steps = outcome.steps.map((step) => {
    applyStep(shown, step);
    return describeStep(step, shown);
  });
  const { score, exploded, shuffled } = outcome;
  return { steps, score, exploded, shuffled, board: makeBoardText(board) };
}

function describeStep(step: Step, after: Board): object {
  const collected = COLOURS.map((letter, colour) => [letter, step.collected[colour]] as const);
  return {
    matches: step.matches.map(describeMatch),
    removed: step.removed.map(positionOf),
    cracked: step.cracked.map(positionOf),
    created: step.created.map(({ cell, tile }) => ({ at: positionOf(cell), tile: makeTileText(tile) })),
    collected: Object.fromEntries(collected.filter(([, count]) => count > 0)),
    score: step.score,
    board: makeBoardText(after),
  };
}

function describeMatch({ colour, cells, count, shape }: TileMatch): object {
  return { colour: COLOURS[colour], cells: cells.map(positionOf), count, shape };
}

function nameCell(cell: Cell): string {
  return namePosition(positionOf(cell));
}
