import { MatchClock } from '../../../shared/game/clock.ts';

test('match time stands still through a pause and its countdown, and then goes on', () => {
  let real = 500;
  const clock = new MatchClock(() => real);
  clock.stopAt(1000);
  real += 60_000;
  expect([clock.now(), clock.until(1500)]).toEqual([1000, Infinity]);
  clock.start(3000);
  real += 2000;
  expect([clock.now(), clock.countdown, clock.until(1500)]).toEqual([1000, 1000, 1500]);
  real += 1200;
  expect([clock.now(), clock.countdown]).toEqual([1200, 0]);
});

test('a reading that arrives late never sets a following clock back', () => {
  let real = 0;
  const clock = new MatchClock(() => real);
  clock.follow({ clock: 100, startsAt: 0 }, true);
  real += 900;
  clock.follow({ clock: 400, startsAt: 0 }, true);
  expect(clock.now()).toBe(1000);
});
