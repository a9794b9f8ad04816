import type { Entry } from '../game/entry.ts';
import { Match } from '../game/match.ts';
import type { Mode, Skill, View } from '../game/mode.ts';
import { Pacer } from '../game/pacer.ts';
import { Random } from '../game/random.ts';
import { Refusal } from '../game/refusal.ts';
import { deriveSeed, hashText } from '../game/seed.ts';
import { makeReplay, type Replay } from '../replay/format.ts';
import { BotPlayer, nextMover } from './player.ts';

type Dice = (seat: number) => Random;

/** A built-in bot, or a program that the caller runs. */
export type Contestant = Skill | 'exec';

/** A match between built-in bots alone, which needs no answers. */
export function selfplay(mode: Mode, settings: unknown, skills: readonly Skill[], name: string): Replay {
  return playOut(mode, settings, skills, name).next().value as Replay;
}

/**
 * Plays one match, at a human pace on a simulated clock. The same `name` gives the same match. It yields at each
 * turn of a program, and takes back an input, or a refusal to resign the seat.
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
  const dice = (seat: number): Random => new Random(name, `bot ${seat}`);
  const inputs: Entry[] = [];
  for (let entry of (mode.ticks ? playTicks : playMoves)(match, skills, dice)) {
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

function* playMoves(match: Match, skills: readonly (Skill | undefined)[], dice: Dice): Generator<Entry> {
  const bots = skills.map((skill, seat) => new BotPlayer(match.setup, seat, skill, dice(seat)));
  while (!match.result) {
    const view = match.view();
    const next = nextMover(bots, view, match.time);
    yield next && next.at < match.deadline
      ? { at: next.at, seat: next.bot.seat, input: next.bot.move(view) }
      : { at: match.deadline, event: 'timeout' };
  }
}

function* playTicks(match: Match, skills: readonly (Skill | undefined)[], dice: Dice): Generator<Entry> {
  const pacer = new Pacer(match, skills, dice);
  while (!match.result) {
    pacer.advance(Infinity);
    yield* pacer.takeEntries();
  }
}
