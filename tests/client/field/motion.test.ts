import { selfplay } from '../../../shared/bots/selfplay.ts';
import { Match } from '../../../shared/game/match.ts';
import { bricksVersus } from '../../../shared/modes/bricks-versus.ts';
import { setupOf } from '../../../shared/replay/format.ts';
import { describeRun } from '../../../shared/bricks/snapshot.ts';
import { Follower, predictPose } from '../../../client/views/field/motion.ts';
import { Network } from '../../shared/bricks/network.ts';

const settings = { ...bricksVersus.options.parse({ seconds: 70 }), milestone: 2, finaleBricks: 40 };
const replay = selfplay(bricksVersus, settings, ['hard', 'hard'], 'motion');

/** Follows seat 0 from the log alone, as a spectator does. */
function follow(hertz) {
  const match = new Match(setupOf(replay));
  const follower = new Follower(settings, match.view().seats[0]);
  const frames = [];
  const events = new Set();
  for (let now = 0; !match.result || follower.moving; now += 1000 / hertz) {
    while (replay.inputs[match.seq]?.at <= now) {
      match.apply(replay.inputs[match.seq]);
      follower.see(match.view().seats[0]);
    }
    const { ball, run } = follower.advance(1000 / hertz, (run) =>
      run.events.forEach(({ type }) => events.add(type)),
    );
    frames.push({ x: ball.x, y: ball.y, now, tick: run.tick, flying: run.serveTicks === 0, run });
  }
  return { frames, events, match };
}

test.each([30, 60, 144])(
  'at %d Hz a followed ball moves on every frame, never jumps, and stays in step with the clock',
  (hertz) => {
    const { frames, events, match } = follow(hertz);
    const steps = frames
      .slice(1)
      .flatMap((frame, index) =>
        frame.flying && frames[index].flying && frame.tick < 4200
          ? Math.hypot(frame.x - frames[index].x, frame.y - frames[index].y)
          : [],
      );
    expect(Math.min(...steps)).toBeGreaterThan(0);
    expect(Math.max(...steps)).toBeLessThanOrEqual(840 / hertz);
    const lags = frames
      .filter(({ now }) => now > 5000 && now < 70_000)
      .map(({ now, tick }) => now - (tick * 1000) / 60);
    expect(Math.min(...lags)).toBeGreaterThan(250);
    expect(Math.max(...lags)).toBeLessThan(700);
    expect([...events]).toEqual(expect.arrayContaining(['break', 'hardened', 'cleared']));
    expect(describeRun(frames.at(-1).run)).toBe(describeRun(match.field(0)));
  },
);

test('a follower snaps to a view that is far ahead or behind', () => {
  const match = new Match(setupOf(replay));
  const first = match.view().seats[0];
  const follower = new Follower(settings, first);
  for (const entry of replay.inputs.slice(0, 100)) match.apply(entry);
  follower.see(match.view().seats[0]);
  expect(follower.advance(0).run.tick).toBe(match.field(0).tick);
  follower.see(first);
  expect(follower.advance(0).run.tick).toBe(0);
});

test('the drawn paddle responds to a new target without waiting for a tick', () => {
  const network = new Network(bricksVersus, {}, 2);
  const { predictor } = network.join(0, { intentFor: () => 360, frameMs: 1 });
  network.run(4008);
  const poseFor = (target) =>
    predictPose(
      predictor,
      settings,
      () => target,
      () => {},
    );
  const { tick } = poseFor(360).run;
  expect(poseFor(600).paddle).toBeGreaterThan(360);
  expect(poseFor(100).paddle).toBeLessThan(360);
  expect(predictor.field.tick).toBe(tick);
});
