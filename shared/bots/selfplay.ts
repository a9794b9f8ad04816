import type { Entry } from '../game/entry.ts';
import { Match } from '../game/match.ts';
import type { Mode, Skill, View } from '../game/mode.ts';
import { Pacer } from '../game/pacer.ts';
import { Random } from '../game/random.ts';
import { Refusal } from '../game/refusal.ts';
import { deriveSeed, hashText } from '../game/seed.ts';
import { makeReplay, type Replay } from '../replay/format.ts';
import { BotPlayer, nextMover } from './player.ts';

type RandomForSeat = (seat: number) => Random;

/** The skill of a built-in bot, or `exec` for an external program that the caller runs. */
export type Contestant = Skill | 'exec';

/** Plays a match between built-in bots. With no external program, `playOut` finishes without yielding. */
export function selfplay(mode: Mode, settings: unknown, skills: readonly Skill[], name: string): Replay {
  return playOut(mode, settings, skills, name).next().value as Replay;
}

/**
 * Plays one match at a human pace on a simulated clock. The same `name` gives the same match. The generator yields on
 * each turn of an external program. Resume it with the program's input, or with a refusal to resign that seat.
 */
export function* playOut(
  mode: Mode,
  settings: unknown,
  contestants: readonly Contestant[],
  name: string,
): Generator<{ seat: number; view: View; at: number }, Replay, unknown> {
  const skills = contestants.map((contestant) => (contestant === 'exec' ? undefined : contestant));
  const secret = hashText(name);
  const contributions = skills.map(() => '');
  const match = new Match({ mode, settings, seats: skills.length, seed: deriveSeed(secret, contributions) });
  const randomFor = (seat: number): Random => new Random(name, `bot ${seat}`);
  const inputs: Entry[] = [];
  for (let entry of (mode.ticks ? playTicks : playMoves)(match, skills, randomFor)) {
    if ('input' in entry && contestants[entry.seat] === 'exec') {
      const { at, seat } = entry;
      const input = yield { seat, view: match.view(), at };
      entry = input instanceof Refusal ? { at, seat, event: 'resign' } : { at, seat, input };
    }
    const refusal = match.apply(entry);
    if (refusal) throw new Error(`A ${mode.id} bot made an illegal move: ${refusal.message}`);
    inputs.push(entry);
  }

  return makeReplay(
    {
      id: `selfplay-${hashText(secret).slice(0, 12)}`,
      mode: mode.id,
      rules: mode.rulesVersion,
      settings,
      players: contestants.map((contestant) => ({ name: contestant, bot: true })),
      secret,
      contributions,
    },
    inputs,
    match.result!,
  );
}

function* playMoves(
  match: Match,
  skills: readonly (Skill | undefined)[],
  randomFor: RandomForSeat,
): Generator<Entry> {
  const bots = skills.map((skill, seat) => new BotPlayer(match.setup, seat, skill, randomFor(seat)));
  while (!match.result) {
    const view = match.view();
    const next = nextMover(bots, view, match.time);
    yield next && next.at < match.deadline
      ? { at: next.at, seat: next.bot.seat, input: next.bot.move(view) }
      : { at: match.deadline, event: 'timeout' };
  }
}

function* playTicks(
  match: Match,
  skills: readonly (Skill | undefined)[],
  randomFor: RandomForSeat,
): Generator<Entry> {
  const pacer = new Pacer(match, skills, randomFor);
  while (!match.result) {
    pacer.advance(Infinity);
    yield* pacer.takeEntries();
  }
}
