import { Random } from '../../../shared/game/random.ts';
import { bricksVersus } from '../../../shared/modes/bricks-versus.ts';
import { Network } from './network.ts';

/** A latency of 75 ± 30 ms, with a stall of `stallMs` every three seconds. */
function poorNetwork(seed, stallMs = 200) {
  const random = new Random(`${seed}`, 'line');
  return (time) => 45 + random.below(61) + Math.max(stallMs - (time % 3001), 0);
}

function start(seats = 2, seconds = 120) {
  const network = new Network(bricksVersus, { seconds }, seats);
  return { network, field: (seat = 0) => network.pacer.ahead.field(seat) };
}

function deniedBounces(seats, seconds, stallMs) {
  const { network } = start(seats, seconds);
  const clients = Array.from({ length: seats }, (_, seat) =>
    network.join(seat, { delay: poorNetwork(seat, stallMs) }),
  );
  network.run(Infinity);
  const denied = clients.flatMap(({ seat, bounces }) => {
    const stored = new Set(network.storedBounces(seat));
    return bounces.filter((bounce) => !stored.has(bounce));
  });
  return { network, predicted: clients.flatMap(({ bounces }) => bounces).length, denied };
}

test('at 75 ± 30 ms each way with 200 ms stalls, no predicted bounce is denied or changed', () => {
  const { network, predicted, denied } = deniedBounces(8, 120, 200);
  expect(predicted).toBeGreaterThanOrEqual(300);
  expect(denied).toEqual([]);
  expect(network.match.view()).toEqual(network.pacer.ahead.view());
  expect(network.match.view().seats.map(({ tick }) => tick)).toEqual(Array(8).fill(120 * 60));
});

test('a stall that is longer than the window does cause denied bounces', () => {
  expect(deniedBounces(2, 60, 1200).denied).not.toEqual([]);
});

test.each([0.5, 2])('a client whose clock runs at %d× plays at 1.00×', (rate) => {
  const { network, field } = start();
  const { predictor } = network.join(0, { rate, delay: poorNetwork(rate) });
  network.run(10_000);
  const before = [field().tick, predictor.field.tick];
  network.run(100_000);
  expect((field().tick - before[0]) / 6000).toBeCloseTo(1, 2);
  expect((predictor.field.tick - before[1]) / 6000).toBeCloseTo(1, 2);
});

test('the game is the same at 30, 60 and 144 frames a second, with at most 25 messages a second', () => {
  const games = [30, 60, 144].map((hertz) => {
    const { network } = start(2, 20);
    const client = network.join(0, { frameMs: 1000 / hertz });
    network.run(Infinity);
    expect(client.sent).toBeLessThanOrEqual(25 * 20);
    return network.match.view().seats[0];
  });
  expect(games[0].score).toBeGreaterThan(0);
  expect(games).toEqual([games[0], games[0], games[0]]);
});

test("a hidden tab's field keeps running, and the tab takes control again when it is shown", () => {
  const { network, field } = start();
  const client = network.join(0, { delay: poorNetwork(1) });
  network.run(8000);
  client.hidden = true;
  network.run(20_000);
  expect(field().tick).toBeGreaterThanOrEqual(25 * 60 - 18 - 3);
  client.hidden = false;
  network.run(1000);
  client.bounces.length = 0;
  network.run(Infinity);
  expect(client.bounces.length).toBeGreaterThan(20);
  expect(network.storedBounces(0)).toEqual(expect.arrayContaining(client.bounces));
});

test('a pause freezes the combo and every other timer, and invalidates no prediction', () => {
  const { network, field } = start(2, 30);
  const client = network.join(0, { delay: poorNetwork(1) });
  while (field().comboTicks < 80) network.run(50);
  network.clock.stopAt(network.clock.now());
  const frozen = network.pacer.ahead.view();
  network.run(60_000);
  expect(network.pacer.ahead.view()).toEqual(frozen);
  network.clock.start(3000);
  network.run(Infinity);
  expect(network.storedBounces(0)).toEqual(client.bounces);
});

test('two minutes take under 30 kB a player, in at least four batches a second', () => {
  const { network } = start();
  network.join(0);
  network.join(1);
  network.run(Infinity);
  expect(JSON.stringify([network.match.setup.settings, network.log]).length / 2).toBeLessThan(29_500);
  const times = network.log.filter(({ seat }) => seat === 0).map(({ at }) => at);
  expect(Math.max(...times.map((at, index) => at - (times[index - 1] ?? 0)))).toBeLessThanOrEqual(250);
});

describe('bad input', () => {
  test.each([
    [{ tick: 1, intents: [NaN] }, 'bad_request'],
    [{ tick: 1, intents: [100, Infinity] }, 'bad_request'],
    [{ tick: 1, intents: ['100'] }, 'bad_request'],
    [{ tick: 0, intents: [100] }, 'bad_request'],
    [{ tick: 1.5, intents: [100] }, 'bad_request'],
    [{ tick: 1, intents: Array(61).fill(100) }, 'bad_request'],
    ['}}}}', 'bad_request'],
    [{ tick: 121, intents: [100] }, 'too_early'],
  ])('%j is refused, and moves nothing', (message, code) => {
    const { network, field } = start();
    expect(network.pacer.receive(0, message).code).toBe(code);
    network.run(6000);
    expect(field()).toMatchObject({ paddle: 360, tick: 177 - 18 });
  });

  test('floods of wild targets for repeated, skipped and early ticks cannot exceed the pace or the window', () => {
    const { network, field } = start();
    const random = new Random('flood', 'test');
    network.run(3000);
    for (let round = 0; round < 300; round++) {
      for (let message = 0; message < 20; message++) {
        const intents = Array.from({ length: random.below(8) }, () => random.pick([-1e308, 1e308, 0.5, 719]));
        network.pacer.receive(0, { tick: field().tick - 50 + random.below(200), intents });
      }
      const before = { ...field() };
      network.run(50);
      const clockTick = Math.floor((network.pacer.time * 60) / 1000);
      expect(Math.abs(field().paddle - before.paddle)).toBeLessThanOrEqual(30 * (field().tick - before.tick));
      expect(Math.abs(field().paddle - 360)).toBeLessThanOrEqual(310);
      expect(field().tick).toBeLessThanOrEqual(clockTick + 6);
      expect(field().tick).toBeGreaterThanOrEqual(clockTick - 18);
    }
  });

  test('a silent player is stepped toward their last target, and a late intent is dropped', () => {
    const { network, field } = start();
    network.pacer.receive(0, { tick: 1, intents: [600] });
    network.run(4000);
    network.pacer.receive(0, { tick: 2, intents: [100, 100] });
    network.run(500);
    expect(field().paddle).toBe(600);
  });
});
