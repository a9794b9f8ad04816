import { constants } from 'node:os';
import type { Mode } from '../../shared/game/mode.ts';
import { ProgramPlayer } from './bots/program-player.ts';

export interface ExecFlags {
  exec?: string;
  moveMs: number;
}

export function checkProgramCanPlay(mode: Mode): void {
  if (!mode.bot?.puzzle) throw new Error(`--exec plays the match-3 modes, and ${mode.id} is not one.`);
}

/** Runs `play` with `count` programs, and stops them when `play` settles or this process exits. */
export async function withPrograms<T>(
  { exec, moveMs }: ExecFlags,
  count: number,
  play: (programs: ProgramPlayer[]) => Promise<T>,
): Promise<T> {
  if (count === 0) return play([]);
  if (!exec?.trim()) throw new Error('--exec needs the command to run.');
  const programs = Array.from({ length: count }, () => new ProgramPlayer(exec, moveMs));
  const stop = (): void => programs.forEach((program) => program.stop());
  // The programs run in their own process groups, which a terminal's Ctrl-C does not reach.
  process.once('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  return play(programs).finally(stop);
}
