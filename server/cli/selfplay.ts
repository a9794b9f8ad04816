import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Contestant, playOut } from '../../shared/bots/selfplay.ts';
import type { Mode } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { newSecret } from '../platform/ids.ts';
import type { ProgramPlayer } from './bots/program-player.ts';
import { checkProgramCanPlay, type ExecFlags, withPrograms } from './exec.ts';
import { type ConfiguredMode, type GameFlags, readGame, readSkill } from './game-flags.ts';
import { Progress } from './progress.ts';

export interface SelfplayFlags extends GameFlags, ExecFlags {
  games: number;
  bots?: string;
  seed?: string;
  out?: string;
}

interface Tally {
  wins: number[];
  draws: number;
  /** Games that a program lost by a fault. */
  forfeits: number[];
}

export async function runSelfplay(flags: SelfplayFlags): Promise<void> {
  const game = readGame(flags);
  const { games, out, seed = newSecret().slice(0, 12) } = flags;
  const seats = readSeats(game.mode, flags);
  if (out) mkdirSync(out, { recursive: true });

  const { wins, draws, forfeits } = await withPrograms(
    flags,
    seats.includes('exec') ? seats.length : 0,
    (programs) => playGames(game, seats, programs, { ...flags, seed }),
  );
  if (flags.json)
    return console.log(JSON.stringify({ games, wins, draws, seed, ...(flags.exec && { forfeits }) }));
  const share = (count: number): string => `${count} (${((100 * count) / games).toFixed(1)}%)`;
  console.log(`${games} ${games === 1 ? 'game' : 'games'} of ${game.mode.id}, seed ${seed}`);
  seats.forEach((name, seat) => {
    const faults = forfeits[seat] > 0 ? ` and forfeited ${forfeits[seat]}` : '';
    console.log(`Seat ${seat + 1}, ${name}, won ${share(wins[seat])}${faults}`);
  });
  console.log(`No winner in ${share(draws)}`);
}

/** `programs` has one entry for each seat. A program starts only when it is first asked for a move. */
async function playGames(
  { mode, settings }: ConfiguredMode,
  seats: Contestant[],
  programs: ProgramPlayer[],
  { games, seed, out }: SelfplayFlags,
): Promise<Tally> {
  const tally = { wins: seats.map(() => 0), draws: 0, forfeits: seats.map(() => 0) };
  const progress = new Progress();
  for (let game = 1; game <= games; game++) {
    const match = playOut(mode, settings, seats, JSON.stringify([mode.id, seats, settings, seed, game]));
    let step = match.next();
    while (!step.done) {
      const { seat } = step.value;
      const input = await programs[seat].choose({ mode, settings, ...step.value });
      if (input instanceof Refusal) {
        progress.clear();
        if (!programs[seat].proven) throw new Error(input.message);
        console.error(`Seat ${seat + 1} forfeits game ${game}. ${input.message}`);
        tally.forfeits[seat]++;
      }
      step = match.next(input);
    }
    const replay = step.value;
    if (replay.result.winner === null) tally.draws++;
    else tally.wins[replay.result.winner]++;
    if (out) writeFileSync(join(out, `${mode.id}-${replay.id}.json`), `${JSON.stringify(replay)}\n`);
    progress.show(`${game} of ${games} games`);
  }
  progress.clear();
  return tally;
}

/** Reads `--bots`. One name fills every required seat. With `--exec` alone, the program plays `medium` bots. */
function readSeats(mode: Mode, { bots, exec }: SelfplayFlags): Contestant[] {
  const { min, max } = mode.seats;
  const named = (bots ?? 'medium')
    .split(',')
    .map((name) => (/^\s*exec\s*$/i.test(name) ? 'exec' : readSkill(name)));
  const seats = named.length === 1 ? Array<Contestant>(min).fill(named[0]) : named;
  if (seats.length < min || seats.length > max)
    throw new Error(
      `--bots names ${seats.length} bots, and ${mode.id} seats ${min === max ? min : `${min} to ${max}`}.`,
    );
  if (exec === undefined) return seats;
  checkProgramCanPlay(mode);
  if (bots === undefined) return seats.with(0, 'exec');
  if (!seats.includes('exec')) throw new Error('--exec needs a seat, as in --bots exec,hard.');
  return seats;
}
