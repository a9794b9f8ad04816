import { z } from 'zod';
import { bombDanger, chooseMove, heldTurn, type Judge } from '../bots/match3.ts';
import type { MoveMode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { rankByScore } from '../game/result.ts';
import { leadingRival } from '../game/rivals.ts';
import { shuffleIfDead } from '../match3/dealing.ts';
import { type Numbered, type Playfield, PLAYFIELD_FIELDS, type PlayfieldView } from '../match3/playfield.ts';
import type { MoveOutcome } from '../match3/resolution.ts';
import { scatter } from '../match3/scattering.ts';
import { numberedSwapSchema } from '../match3/schemas.ts';
import type { Swap } from '../match3/swaps.ts';
import { ownBoardsMode, type OwnBoardsState, secondsSchema } from './own-boards.ts';
import { levelSchema, STANDARD_BOARD, swapBoardFields, swapRules } from './swap-board.ts';

const iceCount = z.int().min(0).max(20);
const choices = z.strictObject({
  level: levelSchema.default(30),
  seconds: secondsSchema.default(90),
});
const settings = choices.extend({
  ...swapBoardFields,
  ice: z.strictObject({
    forCombination: iceCount,
    forCascade: iceCount,
    /** How many steps a cascade needs to earn `forCascade` ice. */
    cascadeSteps: z.int().min(2),
    /** The most ice that can be waiting to land on one board. */
    most: iceCount,
  }),
});
export type RaceSettings = z.infer<typeof settings>;

const ICE: RaceSettings['ice'] = { forCombination: 3, forCascade: 2, cascadeSteps: 4, most: 6 };

interface Standing {
  score: number;
  /** How many tiles will freeze after this player's next move. */
  incoming: number;
  out: boolean;
}

interface Racer extends Standing {
  field: Playfield;
}

type RaceState = OwnBoardsState<RaceSettings, Standing>;
export type RaceView = View<Standing & PlayfieldView>;

const OUT = new Refusal('out', 'You are out of this race.');

function iceEarned({ steps }: MoveOutcome, ice: RaceSettings['ice']): number {
  const combination = steps[0].matches.length === 0;
  return (combination ? ice.forCombination : 0) + (steps.length >= ice.cascadeSteps ? ice.forCascade : 0);
}

function landIce(racer: Racer, outcome: MoveOutcome): void {
  if (racer.incoming === 0 || outcome.exploded) return;
  const { board, rules, random } = racer.field;
  scatter(board, 'frozen', racer.incoming, random);
  racer.incoming = 0;
  if (shuffleIfDead(board, rules, random)) outcome.shuffled = true;
}

const judge: Judge = (outcome, after) => outcome.score - 4000 * bombDanger(after);

/** Everyone plays at once, each on their own copy of the same starting board. */
export const race: MoveMode<RaceSettings, Numbered<Swap>, RaceState, RaceView> = {
  ...ownBoardsMode<RaceSettings, Standing>(swapRules, () => ({ score: 0, incoming: 0, out: false })),
  id: 'race',
  rulesVersion: 1,
  seats: { min: 2, max: 8 },
  options: choices.transform((chosen) => ({ ...chosen, ...STANDARD_BOARD, ice: ICE })),
  settings,
  input: numberedSwapSchema,
  fields: { match: {}, seat: { ...PLAYFIELD_FIELDS, score: 'number', incoming: 'number', out: 'boolean' } },

  apply({ seats, settings: { ice } }, seat, input, at) {
    const racer = seats[seat];
    if (racer.out) return OUT;
    const outcome = racer.field.playHeld(input, at, { afterwards: (played) => landIce(racer, played) });
    if (outcome instanceof Refusal) return outcome;

    racer.score += outcome.score;
    racer.out = outcome.exploded;
    const leader = leadingRival(seats, seat);
    if (leader) leader.incoming = Math.min(leader.incoming + iceEarned(outcome, ice), ice.most);
    return undefined;
  },

  resign({ seats }, seat) {
    if (seats[seat].out) return OUT;
    seats[seat].out = true;
    return undefined;
  },

  result({ seats, timeUp }) {
    if (!timeUp && seats.filter((racer) => !racer.out).length > 1) return undefined;
    const scores = seats.map((racer) => racer.score);
    return rankByScore(timeUp ? 'time' : 'last_standing', scores, (seat) => seats[seat].out);
  },

  bot: {
    puzzle: ({ seats }, seat) => ({ field: seats[seat], moves: 'swap' }),
    turn: ({ seats }, seat) => (seats[seat].out ? undefined : heldTurn(seats[seat])),
    choose: ({ seats }, seat, settings, skill, random) =>
      chooseMove<Swap>(seats[seat], swapRules(settings), skill, random, judge),
  },
};
