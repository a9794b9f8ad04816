import { z } from 'zod';
import { chooseMove, heldTurn, type Judge } from '../bots/match3.ts';
import type { MoveMode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { rankByScore } from '../game/result.ts';
import type { TileMatch } from '../match3/detection.ts';
import { PACE } from '../match3/pacing.ts';
import { type Numbered, PLAYFIELD_FIELDS, type PlayfieldView } from '../match3/playfield.ts';
import type { MoveOutcome } from '../match3/resolution.ts';
import type { Rules } from '../match3/rules.ts';
import { layoutFields, numberedShiftSchema } from '../match3/schemas.ts';
import type { Shift } from '../match3/shifts.ts';
import { type Combat, combatSchema, EFFECTS, fullVitals, strike, type Vitals } from './combat.ts';
import { ownBoardsMode, type OwnBoardsState, secondsSchema } from './own-boards.ts';

const choices = z.strictObject({ seconds: secondsSchema.default(180) });
const settings = choices.extend({
  ...layoutFields,
  /** The relative frequency of each colour among refills. */
  weights: z.array(z.int().min(1).max(12)).length(EFFECTS.length),
  combat: combatSchema,
});
export type ClashSettings = z.infer<typeof settings>;

const TUNING: Omit<ClashSettings, 'seconds'> = {
  rows: 6,
  columns: 8,
  pace: PACE,
  weights: [4, 3, 4, 2, 7],
  combat: {
    health: 90,
    armourCap: 15,
    sword: [10, 25, 50],
    potion: [10, 25, 50],
    shield: [10, 25, 50],
    lightning: [1000, 2000, 3000],
    stunShares: [100, 50, 25],
    stunMemoryMs: 5000,
  },
};

type ClashState = OwnBoardsState<ClashSettings, Vitals> & { resigned?: number };
export type ClashView = View<Vitals & PlayfieldView>;

export function clashRules({ weights }: ClashSettings): Rules {
  return {
    moves: 'shift',
    level: 1,
    palette: weights.flatMap((weight, colour) => Array<number>(weight).fill(colour)),
  };
}

function matchesOf({ steps }: MoveOutcome): TileMatch[] {
  return steps.flatMap((step) => step.matches);
}

function judgeFor(self: Vitals & PlayfieldView, rival: Vitals, combat: Combat): Judge {
  const toughness = ({ health, armour }: Vitals): number => health + 0.8 * armour;
  return (outcome) => {
    const [mine, theirs] = [{ ...self }, { ...rival }];
    strike(matchesOf(outcome), mine, theirs, combat, self.readyAt);
    if (theirs.health === 0) return 10 * combat.health;
    const stunSeconds = Math.max(theirs.stunnedUntil - Math.max(rival.stunnedUntil, self.readyAt), 0) / 1000;
    return toughness(mine) - 2 * toughness(theirs) + 8 * stunSeconds;
  };
}

/** Two players fight at once, by shifting rows and columns of their own boards. */
export const clash: MoveMode<ClashSettings, Numbered<Shift>, ClashState, ClashView> = {
  ...ownBoardsMode<ClashSettings, Vitals>(clashRules, ({ combat }) => fullVitals(combat)),
  id: 'clash',
  rulesVersion: 1,
  seats: { min: 2, max: 2 },
  options: choices.transform((chosen) => ({ ...chosen, ...TUNING })),
  settings,
  input: numberedShiftSchema,
  fields: {
    match: {},
    seat: {
      ...PLAYFIELD_FIELDS,
      health: 'number',
      armour: 'number',
      damage: 'number',
      stunnedUntil: 'number',
      stuns: 'number',
    },
  },

  apply({ seats, settings }, seat, input, at) {
    const { field, stunnedUntil } = seats[seat];
    if (at < stunnedUntil)
      return new Refusal('stunned', `You are stunned, for ${stunnedUntil - at} ms more.`);
    const outcome = field.playHeld(input, at);
    if (outcome instanceof Refusal) return outcome;
    strike(matchesOf(outcome), seats[seat], seats[1 - seat], settings.combat, at);
    return undefined;
  },

  resign(state, seat) {
    state.resigned = seat;
    return undefined;
  },

  result({ seats, resigned, timeUp }) {
    const health = seats.map((fighter) => fighter.health);
    const reason = resigned !== undefined ? 'resigned' : health.includes(0) ? 'knockout' : timeUp && 'time';
    if (!reason) return undefined;
    // Two players often reach the time limit at full health. The one who dealt more damage then wins.
    const standings = health[0] === health[1] ? seats.map((fighter) => -fighter.damage) : health;
    return { ...rankByScore(reason, standings, (seat) => seat === resigned), scores: health };
  },

  bot: {
    puzzle: ({ seats }, seat) => ({ field: seats[seat], moves: 'shift' }),
    turn: ({ seats }, seat) => heldTurn(seats[seat], seats[seat].stunnedUntil),
    choose: ({ seats }, seat, settings, skill, random) =>
      chooseMove<Shift>(
        seats[seat],
        clashRules(settings),
        skill,
        random,
        judgeFor(seats[seat], seats[1 - seat], settings.combat),
      ),
  },
};
