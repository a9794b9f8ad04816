// Our Duel as a boardgame.io game, written to cost that framework as little as it reasonably can.
import { randomBytes, randomInt } from 'node:crypto';
import type { Random } from '../../shared/game/random.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import { Playfield } from '../../shared/match3/playfield.ts';
import { duel, type DuelSettings, type DuelView } from '../../shared/modes/duel.ts';
import { swapRules } from '../../shared/modes/swap-board.ts';

/** The game's state: the same view that our rooms send, and the values that only the server knows. */
interface Stored {
  view: DuelView;
  dice: number;
  startedAt: number;
  result?: Result;
}

/** An xorshift generator. Its state is one number, so it is cheaper to restore than ChaCha20 or boardgame.io's own. */
class Dice implements Pick<Random, 'below' | 'pick'> {
  state: number;

  constructor(state: number) {
    this.state = state;
  }

  below(bound: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

export function duelGame(settings: DuelSettings): object {
  const rules = swapRules(settings);

  /** The move returns a new state, so that Immer does not have to track changes. */
  function swap({ G, playerID }: { G: Stored; playerID: string }, sent: unknown): Stored | 'INVALID_MOVE' {
    const { view, startedAt } = G;
    const dice = new Dice(G.dice);
    const field = new Playfield(unpackBoard(view.board), rules, dice as unknown as Random, settings.pace);
    field.n = view.n;
    const seats = view.seats.map(({ score, collected, turnsLeft, missed }) => ({
      score,
      collected: collected.split(',').map(Number),
      turnsLeft,
      missed,
    }));
    const state = { settings, field, seats, turn: view.turn, extra: view.extra };
    const input = parse(duel.input, sent);
    if (input instanceof Refusal || duel.apply(state, Number(playerID), input, Date.now() - startedAt))
      return 'INVALID_MOVE';
    return { view: duel.view(state), dice: dice.state, startedAt, result: duel.result(state) };
  }

  return {
    name: duel.id,
    disableUndo: true,
    // Diffing states would cost it more CPU than sending them whole.
    deltaState: false,
    setup: (): Stored => ({
      view: duel.view(duel.start(settings, 2, randomBytes(32).toString('hex'))),
      dice: randomInt(1, 2 ** 31),
      startedAt: Date.now(),
    }),
    // Our engine tracks the turn, so the framework has no `endTurn` to run, log or send, and no turn timer.
    turn: { activePlayers: { all: null } },
    moves: { swap: { move: swap, client: false } },
    playerView: ({ G }: { G: Stored }) => G.view,
    endIf: ({ G }: { G: Stored }) => G.result,
  };
}
