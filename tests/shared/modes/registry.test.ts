import * as fc from 'fast-check';
import { selfplay } from '../../../shared/bots/selfplay.ts';
import { Match, rebuildMatch } from '../../../shared/game/match.ts';
import { SKILLS } from '../../../shared/game/mode.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { MODES } from '../../../shared/modes/registry.ts';
import { parseReplay, setupOf } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';

const snapshot = (match) =>
  JSON.stringify([match.seq, match.time, match.deadline, match.view(), match.result]);
const stored = (data) => JSON.parse(JSON.stringify(data));

/** Copies of an input with one number changed or one string lengthened. Most still have a valid shape. */
function variantsOf(input) {
  if (typeof input === 'number') return [input - 1, input + 1, input + 100];
  if (typeof input === 'string') return [input.repeat(2), input.repeat(3)];
  if (typeof input !== 'object' || input === null) return [];
  return Object.entries(input).flatMap(([key, part]) =>
    variantsOf(part).map((variant) => Object.assign(structuredClone(input), { [key]: variant })),
  );
}

/** Copies of another input with one field of this one, such as an old move with the current board's number. */
function blendsOf(input, other) {
  if (typeof input !== 'object' || typeof other !== 'object') return [];
  return Object.entries(input).map(([key, part]) => ({ ...other, [key]: part }));
}

/** Entries that are close to those of the log, but wrong in their seat, their time or one detail. */
function nearMisses({ inputs, players }, { seq, time }) {
  const next = inputs[seq];
  if (!('input' in next)) return [];
  const bySeat = players.flatMap((_, seat) => {
    const isOwn = (entry) => entry.seat === seat && 'input' in entry;
    const [repeated, early] = [inputs.slice(0, seq).findLast(isOwn), inputs.slice(seq).find(isOwn)];
    return [repeated, early, next].filter(Boolean).map(({ input }) => ({ at: time, seat, input }));
  });
  const altered = [...variantsOf(next.input), ...blendsOf(next.input, inputs[0].input)];
  return [...bySeat, ...altered.map((input) => ({ ...next, input }))];
}

/** Only the rules know which near misses are illegal, so each is tried on a match that can be thrown away. */
function illegalEntries(replay, match) {
  let scratchMatch;
  return nearMisses(replay, match).filter((entry) => {
    scratchMatch ??= rebuildMatch(setupOf(replay), replay.inputs.slice(0, match.seq));
    const refusal = scratchMatch.apply(entry);
    if (!refusal) scratchMatch = undefined;
    return refusal;
  });
}

/** The refusal codes that near misses are known to cause. For a mode that is not listed, only a count is checked. */
const SWAP_CODES = ['stale', 'out_of_bounds', 'not_adjacent', 'no_match'];
const REACHED = {
  duel: [...SWAP_CODES, 'not_your_turn'],
  race: [...SWAP_CODES, 'locked'],
  campaign: SWAP_CODES,
  clash: ['stale', 'out_of_bounds', 'no_match', 'locked', 'stunned'],
  'bricks-solo': ['bad_time', 'late'],
  'bricks-versus': ['bad_time', 'late'],
};

// These tests run for every mode in the registry.
describe.each(MODES.map((mode) => [mode.id, mode]))('%s', (_, mode) => {
  // A tick-driven match logs four entries a second for each seat, so a short one is plenty.
  const settings = { ...mode.options.parse({}), ...(mode.ticks && { seconds: 12 }) };
  const skills = fc.array(fc.constantFrom(...SKILLS), {
    minLength: mode.seats.min,
    maxLength: mode.seats.max,
  });
  const replays = fc.tuple(skills, fc.string()).map(([bots, name]) => selfplay(mode, settings, bots, name));
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 8, endOnFailure: true });

  test('a match rebuilt from its log at any point equals the one that never stopped', async () => {
    await check(replays, fc.nat(), (replay, point) => {
      const cut = point % (replay.inputs.length + 1);
      const unbroken = new Match(setupOf(replay));
      for (const entry of replay.inputs.slice(0, cut)) {
        unbroken.apply(entry);
        unbroken.view();
      }
      const rebuilt = rebuildMatch(setupOf(stored(replay)), stored(replay.inputs.slice(0, cut)));
      expect(snapshot(rebuilt)).toBe(snapshot(unbroken));
      for (const entry of replay.inputs.slice(cut)) {
        expect([unbroken.apply(entry), rebuilt.apply(entry)]).toEqual([undefined, undefined]);
        expect(snapshot(rebuilt)).toBe(snapshot(unbroken));
      }
      expect(rebuilt.result).toEqual(replay.result);
    });
  });

  test('the same seed and inputs give the same match, and its replay verifies', async () => {
    await check(skills, fc.string(), (bots, name) => {
      const replay = selfplay(mode, settings, bots, name);
      expect(selfplay(mode, settings, bots, name)).toEqual(replay);
      expect(verifyReplay(parseReplay(JSON.stringify(replay)))).toBeInstanceOf(Match);
    });
  });

  test('an input that the rules refuse changes nothing, now or later', async () => {
    const codes = [];
    const watched = {
      ...mode,
      apply(...parts) {
        const refusal = mode.apply(...parts);
        if (refusal) codes.push(refusal.code);
        return refusal;
      },
    };
    await check(replays, (replay) => {
      const match = new Match({ ...setupOf(replay), mode: watched });
      const undisturbed = new Match(setupOf(replay));
      // Finding illegal entries replays the log, so they are tried at only a few positions, including the last.
      const stride = Math.ceil(replay.inputs.length / 6);
      for (const entry of replay.inputs) {
        if ((replay.inputs.length - 1 - match.seq) % stride === 0) {
          for (const attempt of illegalEntries(replay, match))
            expect(match.apply(attempt)).toBeInstanceOf(Refusal);
          expect(snapshot(match)).toBe(snapshot(undisturbed));
        }
        expect([match.apply(entry), undisturbed.apply(entry)]).toEqual([undefined, undefined]);
        expect(snapshot(match)).toBe(snapshot(undisturbed));
      }
    });
    expect(codes.length).toBeGreaterThan(50);
    expect(codes).toEqual(expect.arrayContaining(REACHED[mode.id] ?? []));
  });

  test('an entry with a bad shape, seat or time changes nothing, now or later', async () => {
    await check(replays, fc.jsonValue({ maxDepth: 2 }), (replay, junk) => {
      const match = new Match(setupOf(replay));
      for (const entry of replay.inputs) {
        const before = snapshot(match);
        const bad = [
          { at: match.time, seat: 0, input: { junk } },
          { ...entry, seat: replay.players.length, input: entry.input },
          { at: match.deadline, seat: 0, input: entry.input },
          { at: match.time - 1, seat: 0, input: entry.input },
        ];
        for (const attempt of 'input' in entry ? bad : [])
          expect(match.apply(attempt)).toBeInstanceOf(Refusal);
        expect(snapshot(match)).toBe(before);
        expect(match.apply(entry)).toBeUndefined();
      }
      expect(match.result).toEqual(replay.result);
      expect(match.apply({ at: match.time, seat: 0, event: 'resign' }).code).toBe('late');
    });
  });

  test('a match that nobody plays ends by itself', () => {
    const match = new Match({ mode, settings, seats: mode.seats.min, seed: 'idle' });
    for (let timeouts = 0; timeouts < 100_000 && !match.result; timeouts++)
      match.apply({ at: match.deadline, event: 'timeout' });
    expect(match.result).toBeDefined();
  });

  test('its view has exactly the fields that it declares', () => {
    const { seats, ...whole } = new Match({ mode, settings, seats: mode.seats.max, seed: 'fields' }).view();
    const typesOf = (fields) =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, typeof value]));
    const declared = (fields) =>
      Object.fromEntries(
        Object.entries(fields).map(([name, type]) => [name, type === 'float64' ? 'number' : type]),
      );
    expect(typesOf(whole)).toEqual(declared(mode.fields.match));
    expect(seats.map(typesOf)).toEqual(Array(mode.seats.max).fill(declared(mode.fields.seat)));
  });
});
