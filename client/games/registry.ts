import { duelScreen } from './duel.tsx';
import type { Screen } from './screen.ts';

export const SCREENS: Record<string, Screen> = { duel: duelScreen };
