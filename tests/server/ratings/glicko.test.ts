import { afterGames, ratingAt, settledUntil, UNRATED } from '../../../server/ratings/glicko.ts';

const DAY = 86_400_000;
const rated = (rating, deviation) => ({ rating, deviation, volatility: 0.06, ratedAt: 0 });

test("the worked example in Glickman's paper comes out as printed", () => {
  const after = afterGames(rated(1500, 200), [
    { rival: rated(1400, 30), score: 1 },
    { rival: rated(1550, 100), score: 0 },
    { rival: rated(1700, 300), score: 0 },
  ]);
  // The paper rounds as it goes, so its last digit can be one off.
  expect(Math.abs(after.rating - 1464.06)).toBeLessThan(0.01);
  expect(Math.abs(after.deviation - 151.52)).toBeLessThan(0.01);
  expect(Math.abs(after.volatility - 0.05999)).toBeLessThan(0.00001);
});

test('the deviation grows with idle days, up to that of a newcomer', () => {
  expect(ratingAt(rated(1800, 50), 0).deviation).toBe(50);
  expect(ratingAt(rated(1800, 50), 30 * DAY).deviation).toBeCloseTo(75.89, 1);
  expect(ratingAt(rated(1800, 50), 9999 * DAY)).toEqual({ ...UNRATED, rating: 1800 });
});

test('a rating is provisional while its deviation is above 110', () => {
  expect(ratingAt(rated(1800, 50), settledUntil(rated(1800, 50))).deviation).toBeCloseTo(110);
  expect(settledUntil(rated(1800, 111))).toBe(0);
});

test('about a dozen even games settle a new rating', () => {
  let games = 0;
  for (let player = UNRATED; settledUntil({ ...player, ratedAt: 0 }) === 0; games++)
    player = afterGames(player, [{ rival: player, score: 0.5 }]);
  expect(games).toBeGreaterThan(9);
  expect(games).toBeLessThan(15);
});
