import { setTimeout as delay } from 'node:timers/promises';
import type { Platform } from '../../shared/protocol/connection.ts';
import { Load } from '../online/load.ts';
import { nodePlatform } from '../online/platform.ts';
import { readSettings } from '../settings.ts';
import { type GameFlags, orThrow, readGame, readUrl } from './game-flags.ts';
import { Progress } from './progress.ts';

export interface LoadFlags extends GameFlags {
  url: string;
  matches: number;
  spectators: number;
  seconds: number;
  think: number;
}

export async function runLoad(flags: LoadFlags): Promise<void> {
  const url = readUrl(flags.url);
  const { operatorToken } = readSettings({});
  const platform = (): Platform => nodePlatform(url, operatorToken);
  const game = readGame(flags);
  orThrow(await platform().api.matches('live'));

  const load = new Load({ ...flags, ...game, platform, thinkMs: flags.think });
  const progress = new Progress();
  for (let second = 1; second <= flags.seconds; second++) {
    await delay(1000);
    const { inputs, finished, errors } = load.report();
    progress.show(
      `${second} of ${flags.seconds} s: ${inputs} inputs, ${finished} finished, ${errors} errors`,
    );
  }
  const report = await load.stop();
  progress.clear();

  const { causes, ...figures } = report;
  console.log(
    flags.json
      ? JSON.stringify(report)
      : Object.entries(figures)
          .map(([name, value]) => `${name.padEnd(11)}${value}`)
          .join('\n'),
  );
  if (report.errors + report.desyncs > 0) {
    throw new Error(
      Object.entries(causes)
        .map(([cause, times]) => `${cause} (${times}×)`)
        .join(' '),
    );
  }
}
