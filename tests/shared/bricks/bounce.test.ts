import { sine } from '../../../shared/bricks/ball.ts';
import { stepField } from '../../../shared/bricks/field.ts';
import { CORNER, EMPTY, fieldWith, heading, speed, stepUntil, types } from './helpers.ts';

function dropAt(x, vy = 600) {
  const field = fieldWith({ x, y: 640, vy });
  stepUntil(field, 'paddle');
  return field;
}

function afterOneTick(ball) {
  const field = fieldWith(ball);
  stepField(field, 360);
  return field;
}

describe('the paddle', () => {
  test('its centre sends the ball straight up at the same speed', () => {
    expect(dropAt(360)).toMatchObject({ vx: 0, vy: -600 });
  });

  test.each([
    [310, -75],
    [410, 75],
    [335, -37.5],
    [370, 15],
  ])('a ball at %d leaves at %d°', (x, degrees) => {
    expect(heading(dropAt(x))).toBeCloseTo(degrees, 9);
  });

  test('a ball that only clips its corner leaves at 75°, and one just wider is lost', () => {
    expect(heading(dropAt(417))).toBeCloseTo(75, 9);
    expect(() => dropAt(418.5)).toThrow('No paddle');
  });

  test.each([480, 655, 840])('a bounce keeps a speed of %d', (vy) => {
    for (let x = 305; x <= 415; x += 11) expect(speed(dropAt(x, vy))).toBeCloseTo(vy, 9);
  });

  test('a rising ball does not bounce', () => {
    expect(afterOneTick({ x: 400, y: 678, vy: -480 })).toMatchObject({ vx: 0, vy: -480, events: [] });
  });

  test('a ball that comes off a wall and onto it in one tick bounces off both', () => {
    const field = fieldWith({ x: 10, y: 663, vx: -590, vy: 590 }, CORNER, 50);
    stepField(field, 50);
    expect(types(field)).toEqual(['wall', 'paddle']);
  });

  test('sliding into a ball saves it only if it is not yet halfway past', () => {
    const slideUnder = (y) => {
      const field = fieldWith({ x: 425, y });
      stepField(field, 720);
      return types(field);
    };
    expect(slideUnder(684)).toEqual(['paddle']);
    expect(slideUnder(688)).toEqual([]);
  });

  test('it moves at most 30 a tick, and stays inside the walls', () => {
    const field = fieldWith({ vy: -480 }, CORNER, 620);
    const places = [1e9, 1e9, 1e9, -1e9, 633.5].map((target) => (stepField(field, target), field.paddle));
    expect(places).toEqual([650, 670, 670, 640, 633.5]);
  });
});

describe('speed', () => {
  test('a slow ball is brought up to 480 and keeps its direction', () => {
    const { vx, vy } = afterOneTick({ vx: 30, vy: -40 });
    expect([vx, vy]).toEqual([expect.closeTo(288, 9), expect.closeTo(-384, 9)]);
  });

  test.each([3000, 3e300])('a ball at a speed of the order of %d is brought down to 840', (vx) => {
    const field = afterOneTick({ vx, vy: (vx / 3) * 4 });
    expect([field.vx, field.vy]).toEqual([expect.closeTo(504, 9), expect.closeTo(672, 9)]);
  });

  test('a speed inside the range is left alone', () => {
    expect(afterOneTick({ vx: 301.7, vy: -555.1 })).toMatchObject({ vx: 301.7, vy: -555.1 });
  });

  test('a ball at rest goes straight up, and one that barely moves keeps its direction', () => {
    expect(afterOneTick({ vx: 0, vy: 0 })).toMatchObject({ vx: 0, vy: -480 });
    expect(afterOneTick({ vx: 0, vy: 1e-300 })).toMatchObject({ vx: 0, vy: 480 });
  });

  test('a flat ball is steepened to 15° from horizontal', () => {
    const field = afterOneTick({ vx: -600, vy: 0 });
    expect([heading(field), speed(field)]).toEqual([expect.closeTo(-75, 9), expect.closeTo(600, 9)]);
  });

  test('a ball caught in a loop is turned after 600 ticks, and gets out', () => {
    const field = fieldWith({ x: 390, y: 40 }, ['9.....#.....']);
    for (let tick = 0; tick < 600; tick++) stepField(field, 50);
    expect(Math.abs(field.vx)).toBe(0);
    stepField(field, 50);
    expect(Math.abs(field.vx)).toBeGreaterThan(30);
    expect(stepUntil(field, 'lost')).toBeLessThan(300);
  });
});

describe('bricks', () => {
  test.each([360, 358, 362])('at a seam a ball at %d bounces once and takes one hit point', (x) => {
    const field = fieldWith({ x, y: 110, vy: -840 }, ['222222222222']);
    stepField(field, 360);
    expect(field).toMatchObject({ vx: 0, vy: 840, y: 112 });
    expect(types(field)).toEqual(['hit']);
  });

  test('a ball that meets a side turns back, and does not enter', () => {
    const field = fieldWith({ x: 290, y: 105, vx: 600, vy: 200 }, [EMPTY, '.....2......']);
    stepField(field, 360);
    expect(field).toMatchObject({ vx: -600, vy: 200, x: 284 });
  });

  test('a ball that meets a corner head on goes back the way it came', () => {
    const field = fieldWith({ x: 280, y: 116, vx: 500, vy: -500 }, ['.....2......']);
    stepUntil(field, 'hit');
    expect([field.vx, field.vy]).toEqual([expect.closeTo(-500, 6), expect.closeTo(500, 6)]);
  });

  test('an unbreakable brick is hit and stays', () => {
    const field = fieldWith({ x: 390, y: 108, vy: -480 }, ['1.....#.....']);
    const before = field.bricks.slice();
    stepUntil(field, 'hit');
    expect(field).toMatchObject({ bricks: before, vy: 480, score: 0 });
  });
});

test('the polynomial sine agrees with the true one', () => {
  for (let degrees = -90; degrees <= 90; degrees += 0.7)
    expect(sine(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 14);
});
