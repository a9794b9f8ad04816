import * as fc from 'fast-check';
import { selfplay } from '../../../shared/bots/selfplay.ts';
import { describeRun } from '../../../shared/bricks/snapshot.ts';
import { Match } from '../../../shared/game/match.ts';
import { Random } from '../../../shared/game/random.ts';
import { bricksSolo } from '../../../shared/modes/bricks-solo.ts';
import { bricksVersus } from '../../../shared/modes/bricks-versus.ts';
import { setupOf } from '../../../shared/replay/format.ts';

const begin = (mode, seats, changes = {}) =>
  new Match({ mode, settings: { ...mode.options.parse({}), ...changes }, seats, seed: 'seed' });

/** Holds these seats' paddles still for some ticks. */
function idle(match, ticks, seats = [...Array(match.setup.seats).keys()]) {
  for (const seat of seats) {
    const at = Math.max(match.time, Math.ceil(((match.field(seat).tick + ticks) * 1000) / 60));
    expect(match.apply({ at, seat, input: '_'.repeat(ticks) })).toBeUndefined();
  }
}

describe('solo', () => {
  test('the third lost ball ends it, and its score is the achievement', () => {
    const match = begin(bricksSolo, 1);
    while (!match.result) idle(match, 15);
    const [{ ballsLost, score }] = match.view().seats;
    expect([ballsLost, match.result]).toEqual([
      3,
      { reason: 'no_lives', winner: null, ranks: [1], scores: [score] },
    ]);
    expect(bricksSolo.achievement(match.setup.settings, match.result).score).toBe(score);
  });

  test('it ends after an hour', () => {
    const match = begin(bricksSolo, 1);
    match.field(0).tick = 3600 * 60 - 2;
    idle(match, 1);
    expect(match.result).toBeUndefined();
    idle(match, 1);
    expect(match.result.reason).toBe('time');
  });

  test('it takes no options, so that every score compares', () => {
    expect(bricksSolo.options.safeParse({ lives: 9 }).success).toBe(false);
  });
});

describe('versus', () => {
  const giveCombo = (match, seat, combo) => Object.assign(match.field(seat), { combo, comboTicks: 90 });
  const incoming = (match) => match.view().seats.map((seat) => seat.incoming);

  test('every field has the same bricks and power-ups, and the view has no seed', () => {
    const { seats } = begin(bricksVersus, 8).view();
    expect(seats).toEqual(Array(8).fill(seats[0]));
    expect(seats[0].bricks).toMatch(/[a-i]/);
    expect(JSON.stringify(seats)).not.toContain('seed');
  });

  test('a combo milestone attacks the leading rival, two seconds after the next checkpoint that every field has passed', () => {
    const match = begin(bricksVersus, 3);
    Object.assign(giveCombo(match, 0, 5), { score: 900 });
    match.field(2).score = 10;
    idle(match, 15, [0, 2]);
    expect(incoming(match)).toEqual(['', '', '']);
    idle(match, 15, [1]);
    expect(incoming(match)).toEqual(['', '', '135:3:0']);

    for (const ticks of [59, 60]) idle(match, ticks);
    const total = (seat) => match.field(seat).bricks.reduce((sum, brick) => sum + (brick % 16), 0);
    expect(total(2)).toBe(total(1));
    idle(match, 1);
    expect([total(2) - total(1), incoming(match)]).toEqual([3, ['', '', '']]);
  });

  test('a seat that has resigned is neither waited for nor attacked, and ranks last', () => {
    const match = begin(bricksVersus, 3, { seconds: 5 });
    match.field(1).score = 9000;
    match.apply({ at: 0, seat: 1, event: 'resign' });
    expect(match.apply({ at: 0, seat: 1, input: '_' }).code).toBe('late');
    giveCombo(match, 0, 10);
    idle(match, 15, [0, 2]);
    expect(incoming(match)).toEqual(['', '', '135:5:0']);
    while (!match.result) idle(match, 15, [0, 2]);
    expect([match.result.reason, match.result.ranks[1]]).toEqual(['time', 3]);
  });

  test('a log cannot run a field ahead of the clock, of its rivals or of the end', () => {
    const match = begin(bricksVersus, 2, { seconds: 5 });
    expect(match.apply({ at: 0, seat: 0, input: '_'.repeat(7) }).code).toBe('bad_time');
    idle(match, 60, [0]);
    expect(match.apply({ at: 2000, seat: 0, input: '_' }).code).toBe('bad_time');
    idle(match, 60, [1]);
    for (const ticks of [60, 60, 60, 59]) idle(match, ticks);
    expect(match.apply({ at: 5500, seat: 0, input: '__' }).code).toBe('late');
  });

  test('no field depends on how ticks are cut into entries or interleaved', async () => {
    const settings = { ...bricksVersus.options.parse({ seconds: 40 }), milestone: 2 };
    const replay = selfplay(bricksVersus, settings, ['hard', 'medium', 'hard'], 'chunks');
    const moves = [0, 1, 2].map((seat) =>
      replay.inputs.flatMap((entry) => (entry.seat === seat ? entry.input : [])).join(''),
    );
    const recut = (seed) => {
      const random = new Random(`${seed}`, 'cuts');
      const match = new Match(setupOf(replay));
      const warnings = new Map();
      while (!match.result) {
        const seat = random.below(3);
        const { tick } = match.field(seat);
        match.apply({ at: 40_000, seat, input: moves[seat].slice(tick, tick + 1 + random.below(60)) });
        for (const run of [0, 1, 2].map((seat) => match.field(seat)))
          for (const attack of run.incoming)
            if (!warnings.has(attack)) warnings.set(attack, attack.tick - run.tick);
      }
      expect(warnings.size).toBeGreaterThan(10);
      expect(Math.min(...warnings.values())).toBeGreaterThanOrEqual(60);
      expect(match.result).toEqual(replay.result);
      return [0, 1, 2].map((seat) => describeRun(match.field(seat)));
    };
    const first = recut('first');
    await fc.assert(
      fc.property(fc.nat(), (seed) => void expect(recut(seed)).toEqual(first)),
      { seed: 1, numRuns: 15 },
    );
  });
});
