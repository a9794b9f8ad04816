import { Random } from '../../../shared/game/random.ts';
import { drawRefill } from '../../../shared/match3/dealing.ts';
import { unpackSteps } from '../../../shared/match3/move-steps.ts';
import { makeTileText } from '../../../shared/match3/notation.ts';
import { clash, clashRules } from '../../../shared/modes/clash.ts';
import { EFFECTS, strike } from '../../../shared/modes/combat.ts';
import { quietBoard, sitAt } from './sitting.ts';

const settings = clash.options.parse({});
const roomy = { ...settings.combat, health: 200, armourCap: 60 };
const SLIDE = { axis: 'row', index: 0, offset: 1 };

function fight(matches, self = {}, rival = {}, at = 0) {
  const fighters = [self, rival].map((vitals) => ({
    health: 100,
    armour: 0,
    damage: 0,
    stunnedUntil: 0,
    stuns: 0,
    ...vitals,
  }));
  const made = matches.map(([effect, count]) => ({ colour: EFFECTS.indexOf(effect), count }));
  strike(made, fighters[0], fighters[1], roomy, at);
  return fighters;
}

/** A board on which `SLIDE` wraps the top row's last tile round into a line of this length. */
function lineOf(reply, length, more = {}) {
  const line = Object.fromEntries(
    [7, 0, 1, 2, 3, 4].slice(0, length).map((column) => [`0,${column}`, reply]),
  );
  return quietBoard({ ...line, ...more }, 6, 'RGBYP'.replace(reply, ''));
}

test.each([
  [3, 10, 1000],
  [4, 25, 2000],
  [5, 50, 3000],
])('a match of %i is worth %i, or stuns for %i ms', (count, power, ms) => {
  expect(fight([['sword', count]])[1].health).toBe(100 - power);
  expect(fight([['potion', count]])[0].health).toBe(100 + power);
  expect(fight([['shield', count]])[0].armour).toBe(power);
  expect(fight([['lightning', count]], {}, {}, 500)[1].stunnedUntil).toBe(500 + ms);
});

test('armour takes damage first', () => {
  expect(fight([['sword', 4]], {}, { armour: 10 })[1]).toMatchObject({ armour: 0, health: 85 });
});

test('healing stops at full health, and armour at its cap', () => {
  const [self] = fight(
    [
      ['potion', 5],
      ['shield', 5],
    ],
    { health: 190, armour: 50 },
  );
  expect(self).toMatchObject({ health: 200, armour: 60 });
});

test('filler clears, and does nothing else', () => {
  expect(fight([['filler', 5]])).toEqual(fight([]));
  const { lay, play, view } = sitAt(clash);
  lay(0, lineOf('P', 3));
  play(0, SLIDE);
  expect(unpackSteps(view().seats[0].account).steps[0].removed).toHaveLength(3);
});

test('six swords all clear, and count as five', () => {
  const { lay, play, view } = sitAt(clash);
  lay(0, lineOf('R', 6));
  play(0, SLIDE);
  const { steps } = unpackSteps(view().seats[0].account);
  expect(steps.map((step) => step.removed.length)).toEqual([6]);
  expect(view().seats[1].damage).toBe(50);
});

test('a cascade has its full effect', () => {
  const { lay, play, view } = sitAt(clash);
  // Clearing the fillers in the bottom row drops two swords beside a third.
  lay(0, quietBoard({ '5,7': 'P', '5,0': 'P', '5,1': 'P', '5,2': 'R', '4,1': 'R', '4,2': 'R' }, 6, 'GBY'));
  play(0, { axis: 'row', index: 5, offset: 1 });
  expect(unpackSteps(view().seats[0].account).steps.length).toBeGreaterThan(1);
  expect(view().seats[1].damage).toBe(10);
});

test('repeated stuns shrink and then stop, so nobody is locked out', () => {
  let rival = {};
  let stunnedMs = 0;
  for (let at = 0; at < 60_000; at += 500) {
    [, rival] = fight([['lightning', 5]], {}, rival, at);
    if (at === 1500) expect(rival.stunnedUntil).toBe(3000 + 1500 + 750);
    if (rival.stunnedUntil > at) stunnedMs += 500;
  }
  expect(stunnedMs).toBeLessThan(0.6 * 60_000);
});

test('a stun blocks new moves until it ends, and a cascade that finishes does not lift it', () => {
  const { lay, play, view } = sitAt(clash);
  lay(1, lineOf('P', 3));
  play(1, SLIDE, 0);
  const running = view().seats[1];
  lay(0, lineOf('Y', 5));
  play(0, SLIDE, 10);
  expect(view().seats[1]).toMatchObject({
    board: running.board,
    readyAt: running.readyAt,
    stunnedUntil: 3010,
  });

  lay(1, lineOf('P', 3));
  expect(play(1, SLIDE, running.readyAt).code).toBe('stunned');
  expect(play(1, SLIDE, 3010)).toBeUndefined();
});

test('a shift with no match is refused, and so is one while the board still moves', () => {
  const { lay, play } = sitAt(clash);
  lay(0, lineOf('R', 3));
  expect(play(0, { ...SLIDE, offset: 8 }).code).toBe('no_match');
  play(0, SLIDE, 0);
  expect(play(0, SLIDE, 1).code).toBe('locked');
});

test('the first to reach 0 health loses', () => {
  const { state, lay, play, result } = sitAt(clash);
  state.seats[0].health = 5;
  lay(1, lineOf('R', 3));
  play(1, SLIDE);
  expect(result()).toMatchObject({ reason: 'knockout', winner: 1, scores: [0, settings.combat.health] });
});

test('at the time limit more health wins, and then more damage dealt', () => {
  const { state, expire, result } = sitAt(clash);
  expire();
  expect(result().winner).toBeNull();
  state.seats[0].damage = 10;
  expect(result().winner).toBe(1);
  state.seats[1].health--;
  expect(result()).toMatchObject({ reason: 'time', winner: 0 });
});

test('boards are 6 rows of 8, and refills come in their stated shares', () => {
  expect(sitAt(clash).view().seats[0].board).toMatch(/^([RGBYP]{8}\/){5}[RGBYP]{8}$/);
  const [rules, random] = [clashRules(settings), new Random('shares', 'test')];
  const refills = Array.from({ length: 50_000 }, () => makeTileText(drawRefill(rules, random)));
  for (const [reply, share] of Object.entries({ R: 0.2, G: 0.15, B: 0.2, Y: 0.1, P: 0.35 })) {
    expect(refills.filter((tile) => tile === reply).length / refills.length).toBeCloseTo(share, 2);
  }
});
