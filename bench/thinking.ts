import { selfplay } from '../shared/bots/selfplay.ts';
import { type Match, rebuildMatch, type Setup } from '../shared/game/match.ts';
import type { Mode } from '../shared/game/mode.ts';
import { Random } from '../shared/game/random.ts';
import { bricksSolo } from '../shared/modes/bricks-solo.ts';
import { bricksVersus } from '../shared/modes/bricks-versus.ts';
import { LEVELS } from '../shared/modes/campaign-levels.ts';
import { campaign } from '../shared/modes/campaign.ts';
import { clash } from '../shared/modes/clash.ts';
import { duel } from '../shared/modes/duel.ts';
import { race } from '../shared/modes/race.ts';
import { setupOf } from '../shared/replay/format.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

/** Each think is repeated and its quickest counts, which leaves out the collector and the compiler. */
const REPEATS = 3;
const TIERS = [1, 11, 16, 21, 31, 99];

/** The longest games that the options allow, at every level that changes the board. */
const GAMES: [Mode, object[]][] = [
  [duel, TIERS.map((level) => ({ level, turns: 50 }))],
  [race, TIERS.map((level) => ({ level, seconds: 600 }))],
  [campaign, LEVELS.map((_, index) => ({ level: index + 1 }))],
  [clash, TIERS.map(() => ({ seconds: 600 }))],
  [bricksSolo, TIERS.map(() => ({}))],
  [bricksVersus, TIERS.map(() => ({ seconds: 300 }))],
];

/** How long a `hard` bot holds up the process for one decision. */
export function thinkingSuite(): Promise<Report> {
  const rows = GAMES.map(([mode, games]) => {
    showProgress(`thinking: ${mode.id}…`);
    const ms = games.flatMap((options, game) => timeThinks(mode, options, `bench ${game}`));
    const worstMs = rounded(ms.reduce((a, b) => Math.max(a, b)));
    return [mode.id, { positions: ms.length, medianMs: rounded(median(ms)), worstMs }] as const;
  });
  const table = Object.fromEntries(rows);
  return Promise.resolve({ title: 'ms of CPU for one decision of a hard bot', table, results: table });
}

function timeThinks(mode: Mode, options: object, name: string): number[] {
  const settings = mode.options.parse(options);
  const replay = selfplay(mode, settings, Array<'hard'>(mode.seats.min).fill('hard'), name);
  const times: number[] = [];
  rebuildMatch(setupOf(replay) as Setup, replay.inputs, (match) => {
    if (!match.result) times.push(Math.min(...Array.from({ length: REPEATS }, () => timeThink(match))));
  });
  return times;
}

/** A new pilot has no plan yet, so it makes one if the ball is coming. */
function timeThink(match: Match): number {
  const { mode, settings } = match.setup;
  const random = new Random(`${match.seq}`, 'bench');
  const view = match.view();
  const began = process.cpuUsage();
  if (mode.ticks) mode.ticks.pilot('hard', random)(match.field(0));
  else mode.bot.choose(view, 0, settings, 'hard', random);
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000;
}
