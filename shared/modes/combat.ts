import { z } from 'zod';
import type { TileMatch } from '../match3/detection.ts';

/** What each colour does, in the order of `COLOURS`. */
export const EFFECTS = ['sword', 'potion', 'shield', 'lightning', 'filler'] as const;

const amount = z.int().min(0).max(60_000);
/** An effect's strength for a match of 3, of 4, and of 5 or more. */
const bySize = z.tuple([amount, amount, amount]);

export const combatSchema = z.strictObject({
  health: z.int().min(1).max(10_000),
  armourCap: amount,
  sword: bySize,
  potion: bySize,
  shield: bySize,
  /** How long lightning stuns the rival, in milliseconds. */
  lightning: bySize,
  /** The percentage of its duration that each successive stun in a series lasts. Further stuns have no effect. */
  stunShares: z.array(z.int().min(0).max(100)).max(10),
  /** How long a player must be free of stuns before a new series of stuns begins. */
  stunMemoryMs: amount,
});
export type Combat = z.infer<typeof combatSchema>;

export interface Vitals {
  health: number;
  armour: number;
  /** The total damage taken so far, including damage that armour absorbed. */
  damage: number;
  stunnedUntil: number;
  /** How many stuns the current series has had. */
  stuns: number;
}

export function fullVitals({ health }: Combat): Vitals {
  return { health, armour: 0, damage: 0, stunnedUntil: 0, stuns: 0 };
}

/** Applies the effect of each tile match, in order. */
export function strike(matches: TileMatch[], self: Vitals, rival: Vitals, combat: Combat, at: number): void {
  for (const { colour, count } of matches) {
    const effect = EFFECTS[colour];
    if (effect === 'filler') continue;
    const power = combat[effect][count - 3];
    if (effect === 'sword') wound(rival, power);
    else if (effect === 'potion') self.health = Math.min(self.health + power, combat.health);
    else if (effect === 'shield') self.armour = Math.min(self.armour + power, combat.armourCap);
    else stun(rival, power, combat, at);
  }
}

function wound(victim: Vitals, damage: number): void {
  const absorbed = Math.min(damage, victim.armour);
  victim.damage += damage;
  victim.armour -= absorbed;
  victim.health = Math.max(victim.health - (damage - absorbed), 0);
}

function stun(victim: Vitals, ms: number, { stunShares, stunMemoryMs }: Combat, at: number): void {
  if (at >= victim.stunnedUntil + stunMemoryMs) victim.stuns = 0;
  if (victim.stuns >= stunShares.length) return;
  victim.stunnedUntil =
    Math.max(victim.stunnedUntil, at) + Math.floor((ms * stunShares[victim.stuns++]) / 100);
}
