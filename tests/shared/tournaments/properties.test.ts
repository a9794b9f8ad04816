import blossom from 'edmonds-blossom-fixed';
import * as fc from 'fast-check';
import { Random } from '../../../shared/game/random.ts';
import { checkedIn, hasLeft, winnerOf } from '../../../shared/tournaments/tournament.ts';
import { Evening } from './evening.ts';

const meeting = (players) => players.toSorted().join();

/** Plays to the end with random results, draws, void games, no-shows and withdrawals. */
function playOut(evening, lot, onPaired) {
  const random = new Random(lot, 'evening');
  const withdrawSomeone = () =>
    evening.order(random.pick(evening.actual.entrants).id, { action: 'withdraw' });
  while (evening.phase !== 'finished') {
    const before = evening.actual;
    const pairs = evening.pair(lot);
    onPaired(before, pairs);
    expect(evening.actual.rounds.length).toBeLessThanOrEqual(evening.actual.plannedRounds);
    for (const [board, players] of pairs.entries()) {
      if (random.below(12) === 0) withdrawSomeone();
      let { decision } = evening.round[board];
      if (!decision && random.below(20) === 0)
        evening.add({ type: 'forfeited', board, losers: players.slice(random.below(2)), by: 'no_show' });
      else while (!decision) decision = evening.play(board, random.pick([0, 0, 1, 1, null, null, 'void']));
    }
    if (random.below(3) === 0) withdrawSomeone();
  }
}

/** Decides by exhaustive search, which shares no code with the matching under test. */
function canAvoidRepeats(players, allowed) {
  const [first, ...rest] = players;
  if (players.length === 0) return true;
  return rest.some(
    (rival) =>
      allowed(first, rival) &&
      canAvoidRepeats(
        rest.filter((other) => other !== rival),
        allowed,
      ),
  );
}

function checkSwiss({ players, lot, ...settings }) {
  const evening = new Evening(players, settings);
  const met = new Set();
  let forcedRepeats = 0;
  playOut(evening, lot, (before, pairs) => {
    const present = checkedIn(before);
    const field = present.length % 2 === 1 ? [...present, null] : present;
    expect(pairs.flat().toSorted()).toEqual(field.toSorted());
    const repeats = pairs.filter((pair) => met.has(meeting(pair)));
    expect(repeats.flat()).not.toContain(null);
    if (repeats.length > 0) {
      forcedRepeats++;
      expect(canAvoidRepeats(field, (a, b) => !met.has(meeting([a, b])))).toBe(false);
    }
    for (const pair of pairs) met.add(meeting(pair));
  });

  const { standings } = evening;
  const pairings = evening.actual.rounds.flat();
  const points = Array(players).fill(0);
  const worth = { first: [1, 0], second: [0, 1], draw: [0.5, 0.5], neither: [0, 0] };
  for (const { players, decision } of pairings)
    players.forEach((player, seat) => player !== null && (points[player] += worth[decision.outcome][seat]));
  expect(new Set(standings.map(({ player }) => player)).size).toBe(players);
  for (const row of standings) {
    const rivals = pairings
      .filter(({ players }) => players.includes(row.player))
      .map(({ players }) => players.find((player) => player !== row.player));
    const ahead = standings.filter(
      (other) => other.points > row.points || (other.points === row.points && other.buchholz > row.buchholz),
    );
    expect(row).toMatchObject({
      points: points[row.player],
      buchholz: rivals.reduce((sum, rival) => sum + (rival === null ? 0 : points[rival]), 0),
      rank: ahead.length + 1,
    });
  }
  return forcedRepeats;
}

const events = (most, more = {}) =>
  fc.record({
    players: fc.integer({ min: 2, max: most }),
    bestOf: fc.constantFrom(1, 3),
    lot: fc.nat().map(String),
    ...more,
  });

test('Swiss pairs everyone once a round, gives nobody two byes, and ranks by points and then Buchholz', async () => {
  await fc.assert(
    fc.property(events(64), (event) => void checkSwiss(event)),
    { seed: 1, numRuns: 60 },
  );
});

test('a long Swiss in a small field repeats a pairing only when no round could avoid it', async () => {
  let forcedRepeats = 0;
  const long = events(12, { rounds: fc.integer({ min: 4, max: 11 }) });
  await fc.assert(
    fc.property(long, (event) => void (forcedRepeats += checkSwiss(event))),
    { seed: 2, numRuns: 150 },
  );
  expect(forcedRepeats).toBeGreaterThan(20);
});

test('a long Swiss in a large field has no repeats, and pairs scores as closely as an optimal matching does', () => {
  const evening = new Evening(72, { rounds: 15 });
  const random = new Random('large', 'results');
  const met = new Set();
  const players = [...Array(72).keys()];
  while (evening.phase !== 'finished') {
    const points = new Map(evening.standings.map((row) => [row.player, row.points]));
    const apart = ([a, b]) => (2 * (points.get(a) - points.get(b)) || 0) ** 2;
    const total = (pairs) => pairs.reduce((sum, pair) => sum + apart(pair), 0);
    const allowed = players
      .flatMap((a) => players.slice(a + 1).map((b) => [a, b]))
      .filter((pair) => !met.has(meeting(pair)));
    const mates = blossom(
      allowed.map((pair) => [...pair, 10_000 - apart(pair)]),
      true,
    );

    const pairs = evening.pair('large');
    expect(pairs.flat().toSorted()).toEqual(players.toSorted());
    expect(pairs.filter((pair) => met.has(meeting(pair)))).toEqual([]);
    expect(total(pairs)).toBe(total([...mates.entries()]) / 2);
    for (const [board, pair] of pairs.entries()) {
      met.add(meeting(pair));
      evening.play(board, random.pick([0, 0, 1, 1, null]));
    }
  }
});

test('a knockout pairs exactly the winners who are still there, and ends with a final', async () => {
  const property = fc.property(events(64), ({ players, lot, bestOf }) => {
    const evening = new Evening(players, { format: 'knockout', bestOf });
    playOut(evening, lot, (before, pairs) => {
      const through = before.rounds.at(-1)?.map(winnerOf) ?? checkedIn(before);
      const staying = through.filter((player) => player !== null && !hasLeft(before.entrants[player]));
      expect(
        pairs
          .flat()
          .filter((player) => player !== null)
          .toSorted(),
      ).toEqual(staying.toSorted());
    });
    const { standings, actual, round } = evening;
    expect(actual.rounds).toHaveLength(Math.ceil(Math.log2(players)));
    expect(round).toHaveLength(1);
    expect(standings).toHaveLength(players);
    expect(standings.filter(({ draws, losses }) => draws > 0 || losses > 1)).toEqual([]);
    if (winnerOf(round[0]) === null) return;
    expect(standings[0]).toMatchObject({ player: winnerOf(round[0]), rank: 1, losses: 0 });
    expect(standings[1].rank).toBe(2);
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});
