import { setTimeout as delay } from 'node:timers/promises';
import type { Platform } from '../../shared/protocol/connection.ts';
import type { TournamentSettings } from '../../shared/tournaments/schemas.ts';
import { readSettings } from '../platform/settings.ts';
import { Load } from './bots/load.ts';
import { nodePlatform } from './bots/platform.ts';
import type { LoadReport } from './bots/tally.ts';
import { type Placing, TournamentLoad } from './bots/tournament-load.ts';
import { type GameFlags, orThrow, readGame, readUrl } from './game-flags.ts';
import { Progress } from './progress.ts';

export interface LoadFlags extends GameFlags {
  url: string;
  matches: number;
  spectators: number;
  seconds: number;
  think: number;
  tournament?: TournamentSettings['format'];
  players?: number;
}

export async function runLoad(flags: LoadFlags): Promise<void> {
  if (flags.players && !flags.tournament) throw new Error('--players needs --tournament.');
  const url = readUrl(flags.url);
  const { operatorToken } = readSettings({});
  const platform = (): Platform => nodePlatform(url, operatorToken);
  const game = readGame(flags);
  orThrow(await platform().api.matches('live'));

  const plan = { ...flags, ...game, platform, thinkMs: flags.think };
  const progress = new Progress();
  const report: LoadReport & { standings?: Placing[] } = flags.tournament
    ? await new TournamentLoad({ ...plan, format: flags.tournament, players: flags.players ?? 16 }).run(
        (text) => progress.show(text),
      )
    : await keepGoing(new Load(plan), flags.seconds, progress);
  progress.clear();

  const { causes, standings = [], ...figures } = report;
  const lines = [
    ...Object.entries(figures).map(([name, value]) => `${name.padEnd(11)}${value}`),
    ...standings.map(({ rank, points, name }) => `${`${rank}.`.padEnd(5)}${`${points}`.padEnd(6)}${name}`),
  ];
  console.log(flags.json ? JSON.stringify(report) : lines.join('\n'));
  if (report.errors + report.desyncs > 0) {
    throw new Error(
      Object.entries(causes)
        .map(([cause, times]) => `${cause} (${times}×)`)
        .join(' '),
    );
  }
}

async function keepGoing(load: Load, seconds: number, progress: Progress): Promise<LoadReport> {
  for (let second = 1; second <= seconds; second++) {
    await delay(1000);
    const { inputs, finished, errors } = load.report();
    progress.show(`${second} of ${seconds} s: ${inputs} inputs, ${finished} finished, ${errors} errors`);
  }
  return load.stop();
}
