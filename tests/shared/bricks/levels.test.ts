import { makeLayout, parseLayout } from '../../../shared/bricks/layout.ts';
import { LEVELS } from '../../../shared/bricks/levels.ts';
import { rulesSchema } from '../../../shared/bricks/rules.ts';
import { isOver, startRun, stepRun } from '../../../shared/bricks/run.ts';
import { parse } from '../../../shared/game/refusal.ts';
import { aimAt, EMPTY, RULES, rulesWith, serve, speed, types } from './helpers.ts';

const ONE = ['1.........##'];
const TWO = ['12..........'];

function hit(run, column, rules) {
  serve(run, rules);
  stepRun(aimAt(run, column), 0, rules, 'seed');
}

function loseBall(run, rules) {
  serve(run, rules);
  stepRun(Object.assign(run, { x: 20, y: 725, vx: 0, vy: 480 }), 0, rules, 'seed');
}

describe('layouts', () => {
  test('each of the presets loads, with more bricks and hit points than the last', () => {
    expect(LEVELS.length).toBeGreaterThanOrEqual(10);
    let last = { count: 0, total: 0 };
    for (const { layout } of LEVELS) {
      expect(makeLayout(parseLayout(layout), layout.length)).toEqual(layout);
      const points = layout.join('').match(/\d/g).map(Number);
      const level = { count: points.length, total: points.reduce((sum, each) => sum + each) };
      expect(level.count).toBeGreaterThan(last.count);
      expect(level.total).toBeGreaterThan(last.total);
      last = level;
    }
  });

  test.each([
    [Array(15).fill('111111111111'), /Row 14 does not fit.*14 rows/],
    [[EMPTY, '1111111111111'], /Row 1 does not fit.*13 cells/],
    [['111'], /Row 0 does not fit.*3 cells/],
    [[EMPTY, EMPTY, '11110.......'], /Row 2 has "0" in column 4/],
    [['a...........'], /Row 0 has "a"/],
    [[], /No row has a breakable brick/],
    [['##........##'], /No row has a breakable brick/],
    [['.#..........', '#1#.......1.', '.#..........'], /Row 1 .* column 1 .* sealed/],
    [['.....1......', '############'], /Row 0 .* column 5 .* sealed/],
    [['...........#', '1.........#1', '...........#'], /Row 1 .* column 11 .* sealed/],
  ])('%j is refused with its row and cause', (layout, message) => {
    expect(parseLayout(layout)).toEqual({ code: 'bad_board', message: expect.stringMatching(message) });
  });

  test('a brick that is open only from above is not sealed', () => {
    expect(parseLayout(['#1#.........', '###.........'])).toBeInstanceOf(Uint8Array);
  });

  test('a byte-order mark and line ends make no difference', () => {
    expect(parseLayout([`\ufeff${TWO[0]}\r`])).toEqual(parseLayout(TWO));
  });

  test('stored rules with a bad layout are refused, with the level and the row', () => {
    expect(parse(rulesSchema, rulesWith([ONE, ['1']])).message).toMatch(/^levels\.1\.layout: Row 0/);
  });
});

describe('a run', () => {
  test('breaking the last breakable brick loads the next layout, and the layouts repeat at a higher speed', () => {
    const rules = rulesWith([ONE, TWO]);
    const run = startRun(rules, 'seed');
    serve(run, rules);
    const firstSpeed = speed(run);
    hit(run, 0, rules);
    expect([types(run).at(-1), run.level, makeLayout(run.bricks, 1)]).toEqual(['cleared', 1, TWO]);
    for (const column of [0, 1]) hit(run, column, rules);
    expect(run.level).toBe(1);
    hit(run, 1, rules);
    serve(run, rules);
    expect([run.level, makeLayout(run.bricks, 1)]).toEqual([2, ONE]);
    expect(speed(run)).toBeGreaterThan(firstSpeed + 1);
  });

  test('a lost ball is served again after 1.5 s, from the paddle', () => {
    const run = startRun(RULES, 'seed');
    loseBall(run, RULES);
    for (let tick = 1; tick < 90; tick++) stepRun(run, 1, RULES);
    expect(run).toMatchObject({ x: 449, y: 672, vy: 0 });
    stepRun(run, 0, RULES);
    expect(run.vy).toBeLessThan(0);
  });

  test('it ends with the third lost ball, unless it counts no lives', () => {
    const overAfterEach = (rules) => {
      const run = startRun(rules, 'seed');
      return [1, 2, 3].map(() => (loseBall(run, rules), isOver(run, rules)));
    };
    expect(overAfterEach(RULES)).toEqual([false, false, true]);
    expect(overAfterEach({ ...RULES, lives: 0 })).toEqual([false, false, false]);
  });

  test('fireworks take the last bricks one by one, and the level ends when all are gone', () => {
    const rules = rulesWith([['1999........'], ONE], { finaleBricks: 3 });
    const run = startRun(rules, 'seed');
    serve(run, rules);
    expect(run.left).toBe(4);
    hit(run, 0, rules);
    const events = [];
    for (let tick = 1; tick < 3 * rules.fireworkTicks; tick++) {
      stepRun(Object.assign(run, { y: 500 }), 0, rules, 'seed');
      events.push(...types(run));
    }
    expect(events).toEqual(['firework', 'firework', 'firework', 'cleared']);
    expect(run).toMatchObject({ level: 1, score: 40, combo: 1 });
  });

  test('an attack hardens the lowest bricks on its tick, never past 9', () => {
    const rules = rulesWith([['111.........', '1#9.........']]);
    const run = { ...startRun(rules, 'seed'), incoming: [{ tick: 2, bricks: 2, from: 1 }] };
    stepRun(run, 0, rules);
    expect(makeLayout(run.bricks, 2)).toEqual(rules.levels[0].layout);
    stepRun(run, 0, rules);
    expect([makeLayout(run.bricks, 2), run.incoming]).toEqual([['112.........', '2#9.........'], []]);
  });
});
