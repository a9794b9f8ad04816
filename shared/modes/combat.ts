import { z } from 'zod';
import type { TileMatch } from '../match3/detection.ts';

/** What each colour does, in the order of `COLOURS`. */
export const EFFECTS = ['sword', 'potion', 'shield', 'lightning', 'filler'] as const;

const amount = z.int().min(0).max(60_000);
/** For a match of 3, of 4, and of 5 or more. */
const bySize = z.tuple([amount, amount, amount]);

export const combatSchema = z.strictObject({
  health: z.int().min(1).max(10_000),
  armourCap: amount,
  sword: bySize,
  potion: bySize,
  shield: bySize,
  /** In milliseconds. */
  lightning: bySize,
  /** The share of each stun in a series that takes effect, in per cent. Later ones do nothing. */
  stunShares: z.array(z.int().min(0).max(100)).max(10),
  /** How long a player must go unstunned for a new series to begin. */
  stunMemoryMs: amount,
});
export type Combat = z.infer<typeof combatSchema>;

export interface Vitals {
  health: number;
  armour: number;
  /** All the damage taken so far, by armour too. */
  damage: number;
  stunnedUntil: number;
  /** How many stuns the current series has had. */
  stuns: number;
}

export function fullVitals({ health }: Combat): Vitals {
  return { health, armour: 0, damage: 0, stunnedUntil: 0, stuns: 0 };
}

/** Gives each match its effect, in order. */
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
