import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { selfplay } from '../../shared/bots/selfplay.ts';
import type { Mode, Skill } from '../../shared/game/mode.ts';
import { newSecret } from '../ids.ts';
import { type GameFlags, readGame, readSkill } from './game-flags.ts';
import { Progress } from './progress.ts';

export interface SelfplayFlags extends GameFlags {
  games: number;
  bots?: string;
  seed?: string;
  out?: string;
}

export function runSelfplay(flags: SelfplayFlags): void {
  const { mode, settings } = readGame(flags);
  const { games, out, seed = newSecret().slice(0, 12) } = flags;
  const skills = readSeats(mode, flags.bots ?? 'medium');
  if (out) mkdirSync(out, { recursive: true });

  const wins = skills.map(() => 0);
  let draws = 0;
  const progress = new Progress();
  for (let game = 1; game <= games; game++) {
    const replay = selfplay(mode, settings, skills, JSON.stringify([mode.id, skills, settings, seed, game]));
    if (replay.result.winner === null) draws++;
    else wins[replay.result.winner]++;
    if (out) writeFileSync(join(out, `${mode.id}-${replay.id}.json`), `${JSON.stringify(replay)}\n`);
    progress.show(`${game} of ${games} games`);
  }
  progress.clear();

  if (flags.json) return console.log(JSON.stringify({ games, wins, draws, seed }));
  const share = (count: number): string => `${count} (${((100 * count) / games).toFixed(1)}%)`;
  console.log(`${games} ${games === 1 ? 'game' : 'games'} of ${mode.id}, seed ${seed}`);
  skills.forEach((skill, seat) => console.log(`Seat ${seat + 1}, ${skill}, won ${share(wins[seat])}`));
  console.log(`No winner in ${share(draws)}`);
}

/** One name fills every seat that the mode needs. */
function readSeats({ id, seats: { min, max } }: Mode, list: string): Skill[] {
  const skills = list.split(',').map(readSkill);
  if (skills.length === 1) return Array<Skill>(min).fill(skills[0]);
  if (skills.length >= min && skills.length <= max) return skills;
  throw new Error(
    `--bots names ${skills.length} bots, and ${id} seats ${min === max ? min : `${min} to ${max}`}.`,
  );
}
