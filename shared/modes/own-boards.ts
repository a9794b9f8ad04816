import { z } from 'zod';
import type { MoveMode, View } from '../game/mode.ts';
import { dealPlayfields, type Layout, type Playfield, type PlayfieldView } from '../match3/playfield.ts';
import type { Rules } from '../match3/rules.ts';

export const secondsSchema = z.int().min(5).max(600);

type Timed = Layout & { seconds: number };

export interface OwnBoardsState<Settings, Standing> {
  settings: Settings;
  seats: (Standing & { field: Playfield })[];
  timeUp: boolean;
}

type Shared = 'timed' | 'start' | 'deadline' | 'expire' | 'view';

/** The behaviour shared by modes in which everyone plays at once, each on their own board, until time runs out. */
export function ownBoardsMode<Settings extends Timed, Standing extends object>(
  rulesOf: (settings: Settings) => Rules,
  firstStanding: (settings: Settings) => Standing,
): Pick<
  MoveMode<Settings, unknown, OwnBoardsState<Settings, Standing>, View<Standing & PlayfieldView>>,
  Shared
> {
  return {
    timed: true,

    start: (settings, seats, seed) => ({
      settings,
      seats: dealPlayfields(seats, settings, rulesOf(settings), seed).map((field) => ({
        field,
        ...firstStanding(settings),
      })),
      timeUp: false,
    }),

    deadline: ({ settings }) => settings.seconds * 1000,

    expire(state) {
      state.timeUp = true;
    },

    view: ({ seats }) => ({
      seats: seats.map(({ field, ...standing }) => ({ ...field.view(), ...(standing as Standing) })),
    }),
  };
}
