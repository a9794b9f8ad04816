import type { Entry } from '../game/entry.ts';
import { Match } from '../game/match.ts';
import type { Mode, Skill } from '../game/mode.ts';
import { Pacer } from '../game/pacer.ts';
import { Random } from '../game/random.ts';
import { deriveSeed, hashText } from '../game/seed.ts';
import { makeReplay, type Replay } from '../replay/format.ts';
import { BotPlayer, nextMover } from './player.ts';

type Dice = (seat: number) => Random;

/** Plays one match between bots, at a human pace on a simulated clock. The same `name` gives the same match. */
export function selfplay(mode: Mode, settings: unknown, skills: readonly Skill[], name: string): Replay {
  const secret = hashText(name);
  const contributions = skills.map(() => '');
  const match = new Match({ mode, settings, seats: skills.length, seed: deriveSeed(secret, contributions) });
  const dice = (seat: number): Random => new Random(name, `bot ${seat}`);
  const inputs: Entry[] = [];
  for (const entry of (mode.ticks ? playTicks : playMoves)(match, skills, dice)) {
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
      players: skills.map((skill) => ({ name: skill, bot: true })),
      secret,
      contributions,
    },
    inputs,
    match.result!,
  );
}

function* playMoves(match: Match, skills: readonly Skill[], dice: Dice): Generator<Entry> {
  const bots = skills.map((skill, seat) => new BotPlayer(match.setup, seat, skill, dice(seat)));
  while (!match.result) {
    const view = match.view();
    const next = nextMover(bots, view, match.time);
    yield next && next.at < match.deadline
      ? { at: next.at, seat: next.bot.seat, input: next.bot.move(view) }
      : { at: match.deadline, event: 'timeout' };
  }
}

function* playTicks(match: Match, skills: readonly Skill[], dice: Dice): Generator<Entry> {
  const pacer = new Pacer(match, skills, dice);
  while (!match.result) {
    pacer.advance(Infinity);
    yield* pacer.takeEntries();
  }
}
