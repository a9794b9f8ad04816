import type { Mode } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { bricksSolo } from './bricks-solo.ts';
import { bricksVersus } from './bricks-versus.ts';
import { campaign } from './campaign.ts';
import { clash } from './clash.ts';
import { duel } from './duel.ts';
import { race } from './race.ts';

export const MODES: readonly Mode[] = [duel, race, campaign, clash, bricksSolo, bricksVersus];

export function findMode(id: string): Mode | Refusal {
  const known = MODES.map((mode) => mode.id);
  return (
    MODES[known.indexOf(id)] ??
    new Refusal('unknown_mode', `There is no mode "${id.slice(0, 40)}". The modes are ${known.join(', ')}.`)
  );
}
