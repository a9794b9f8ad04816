import type { Mode, View } from '../../../shared/game/mode.ts';
import { parse, Refusal } from '../../../shared/game/refusal.ts';
import type { Board } from '../../../shared/match3/board.ts';
import { checkMove, legalMoves, type Move } from '../../../shared/match3/moves.ts';
import { makeBoardText, unpackBoard } from '../../../shared/match3/notation.ts';
import { shiftSchema, swapSchema } from '../../../shared/match3/schemas.ts';
import { Program } from './program.ts';

/** Extra time for a program's first move, so that its interpreter or virtual machine can start. */
const START_MS = 5000;

const MOVE_SCHEMAS = { swap: swapSchema, shift: shiftSchema };

/** The position that a program is asked to move in. It holds only public information, so it has no seed. */
export interface Question {
  mode: Mode;
  settings: unknown;
  seat: number;
  view: View;
  /** The match's clock. */
  at: number;
}

/** Gets one seat's match-3 moves from an external program. It starts the program on demand, and again after a fault. */
export class ProgramPlayer {
  /** Whether the program has ever made a legal move. Until it has, a fault ends the command instead of one game. */
  proven = false;
  private program: Program | undefined;
  private readonly command: string;
  private readonly moveMs: number;

  constructor(command: string, moveMs: number) {
    this.command = command;
    this.moveMs = moveMs;
  }

  /** Returns the program's move as a legal input, or a refusal that says what the program did wrong. */
  async choose({ mode, settings, seat, view, at }: Question): Promise<object | Refusal> {
    const puzzle = mode.bot?.puzzle?.(view, seat);
    if (!puzzle) return new Refusal('program', `The program cannot play ${mode.id}.`);
    const board = unpackBoard(puzzle.field.board);
    const { moveMs } = this;
    const moves = legalMoves(board, puzzle.moves);
    const question = { mode: mode.id, seat, board: makeBoardText(board), moves, view, settings, at, moveMs };

    const limitMs = this.program ? moveMs : moveMs + START_MS;
    this.program ??= new Program(this.command);
    const answer = await this.program.ask(JSON.stringify(question), limitMs);
    const move = answer instanceof Refusal ? answer : readMove(answer, board, puzzle.moves);
    if (move instanceof Refusal) {
      this.stop();
      return new Refusal('program', `The program ${move.message.replace(/\.?$/, '.')}`);
    }
    this.proven = true;
    return { n: puzzle.field.n, ...move };
  }

  stop(): void {
    this.program?.stop();
    this.program = undefined;
  }
}

function readMove(line: string, board: Board, kind: keyof typeof MOVE_SCHEMAS): Move | Refusal {
  const quoted = line.slice(0, 80).replace(/\p{Cc}/gu, ' ');
  const refuse = (cause: string): Refusal => new Refusal('program', `answered \`${quoted}\`, which ${cause}`);
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch {
    return refuse('is not JSON');
  }
  const move = parse<Move>(MOVE_SCHEMAS[kind], data);
  if (move instanceof Refusal) return refuse(`is not a ${kind}: ${move.message.slice(0, 120)}`);
  const illegal = checkMove(board, move);
  return illegal ? refuse(`is illegal: ${illegal.message}`) : move;
}
