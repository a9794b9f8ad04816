import { bricksSoloScreen } from './bricks-solo.tsx';
import { bricksVersusScreen } from './bricks-versus.tsx';
import { campaignScreen } from './campaign.tsx';
import { clashScreen } from './clash.tsx';
import { duelScreen } from './duel.tsx';
import { raceScreen } from './race.tsx';
import type { Screen } from './screen.ts';

export const SCREENS: Record<string, Screen> = {
  duel: duelScreen,
  race: raceScreen,
  campaign: campaignScreen,
  clash: clashScreen,
  'bricks-solo': bricksSoloScreen,
  'bricks-versus': bricksVersusScreen,
};
