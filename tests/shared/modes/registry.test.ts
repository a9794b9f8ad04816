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

// Every mode joins these by being in the registry.
describe.each(MODES.map((mode) => [mode.id, mode]))('%s', (_, mode) => {
  // A tick-driven match logs four entries a second for each seat, so a short one is plenty.
  const settings = { ...mode.options.parse({}), ...(mode.ticks && { seconds: 12 }) };
  const skills = fc.array(fc.constantFrom(...SKILLS), {
    minLength: mode.seats.min,
    maxLength: mode.seats.max,
  });
  const replays = fc.tuple(skills, fc.string()).map(([bots, name]) => selfplay(mode, settings, bots, name));
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 8, endOnFailure: true });

  test('a match rebuilt from its log at any point equals the one that never stopped', () => {
    check(replays, fc.nat(), (replay, point) => {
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

  test('the same seed and inputs give the same match, and its replay verifies', () => {
    check(skills, fc.string(), (bots, name) => {
      const replay = selfplay(mode, settings, bots, name);
      expect(selfplay(mode, settings, bots, name)).toEqual(replay);
      expect(verifyReplay(parseReplay(JSON.stringify(replay)))).toBeInstanceOf(Match);
    });
  });

  test('a refused input changes nothing, now or later', () => {
    check(replays, fc.jsonValue({ maxDepth: 2 }), (replay, junk) => {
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
