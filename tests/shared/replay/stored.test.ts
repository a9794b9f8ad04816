import { readdirSync, readFileSync } from 'node:fs';
import { Match } from '../../../shared/game/match.ts';
import { selfplay } from '../../../shared/bots/selfplay.ts';
import { SPAWNS } from '../../../shared/match3/rules.ts';
import { findMode, MODES } from '../../../shared/modes/registry.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';

// Each replay was written by a release with that version of the rules. Never regenerate one; add a new one beside it.
const FOLDER = 'tests/fixtures/replays';
const stored = readdirSync(FOLDER).map((name) => [
  name,
  parseReplay(readFileSync(`${FOLDER}/${name}`, 'utf8')),
]);

/** Runs `check` with every chance of a special tile doubled, as a later release might have it. */
function afterRetuning(check) {
  for (const spawn of Object.values(SPAWNS)) spawn.perMille *= 2;
  try {
    check();
  } finally {
    for (const spawn of Object.values(SPAWNS)) spawn.perMille /= 2;
  }
}

test.each(MODES.map((mode) => [mode.id, mode]))(
  '%s has a replay for each version of its rules',
  (id, mode) => {
    const versions = stored.filter(([, replay]) => replay.mode === id).map(([, replay]) => replay.rules);
    expect(new Set(versions)).toEqual(
      new Set(Array.from({ length: mode.rulesVersion }, (_, index) => index + 1)),
    );
  },
);

test.each(stored)('%s plays as it did, also with new odds and a newer version of the rules', (_, replay) => {
  expect(verifyReplay(replay).result).toEqual(replay.result);
  const mode = findMode(replay.mode);
  mode.rulesVersion++;
  try {
    afterRetuning(() => expect(verifyReplay(replay).result).toEqual(replay.result));
  } finally {
    mode.rulesVersion--;
  }
});

test.each(['duel', 'race', 'campaign'])('a new %s match stores its odds, and plays by those', (id) => {
  const mode = findMode(id);
  const play = () =>
    JSON.stringify(
      selfplay(mode, mode.options.parse({ level: 30 }), Array(mode.seats.min).fill('hard'), 'odds'),
    );
  const before = play();
  afterRetuning(() => {
    expect(JSON.parse(play()).inputs).not.toEqual(JSON.parse(before).inputs);
    expect(verifyReplay(parseReplay(before))).toBeInstanceOf(Match);
  });
});

test('a replay from rules that are newer than this release is refused', () => {
  const [[, replay]] = stored;
  expect(verifyReplay({ ...replay, rules: findMode(replay.mode).rulesVersion + 1 }).code).toBe(
    'unknown_version',
  );
});
