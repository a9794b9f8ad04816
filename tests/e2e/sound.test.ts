import { build } from 'vite';
import { SOUNDS } from '../../client/sound/sounds.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import { legalSwaps } from '../../shared/match3/swaps.ts';
import { Kind } from '../../shared/match3/tiles.ts';
import { button, DESKTOP, draws, HANDS, inChromium, uncovered } from '../support/browser.ts';
import { stageDuel } from '../support/staged-duel.ts';
import { until } from '../support/until.ts';

/** Runs in the page. Notes every context, and the first pitch of every voice. */
function eavesdrop() {
  const heard = (globalThis.heard = { contexts: [], pitches: [], loudest: 0 });
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      heard.contexts.push(this.context);
      const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 16384 }));
      const samples = new Float32Array(analyser.fftSize);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        heard.loudest = Math.max(heard.loudest, ...samples);
      }, 100);
    }
    return connect.call(this, target);
  };
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 1) heard.pitches.push(Math.round(value));
    return setValueAtTime.call(this, value, time);
  };
}

/** A pitch by which each of these sounds is known among those around it. */
const HZ = { count: 392, go: 3140, turn: 3140, swap: 330, match: 523, win: 262, brick: 3000 };

const firstSwap = (board) => legalSwaps(unpackBoard(board))[0];

inChromium('sound', ({ visitors, open }) => {
  async function listenAt(address) {
    const page = await open(DESKTOP, 'about:blank');
    await page.addInitScript(eavesdrop);
    await page.goto(address);
    // Playwright's own ways of reading a page count as gestures.
    const session = await page.context().newCDPSession(page);
    const read = async (expression) =>
      (await session.send('Runtime.evaluate', { expression, returnByValue: true })).result.value;
    const pitches = () => read('heard.pitches');
    return {
      page,
      read,
      pitches,
      forget: () => read('heard.pitches.length = 0'),
      hears: (sound) => until(async () => (await pitches()).some((hz) => Math.abs(hz - HZ[sound]) <= 1)),
      running: () => until(() => read('heard.contexts.at(-1)?.state === "running"')),
    };
  }

  test('every sound is audible and well short of clipping, a cascade rises, and voices are bounded', async () => {
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'silent',
      build: { write: false, lib: { entry: 'client/sound/synth.ts', formats: ['iife'], name: 'sound' } },
    });
    const page = await open(DESKTOP, 'about:blank');
    await page.addScriptTag({ content: output[0].code });
    const render = (sounds, rise) =>
      page.evaluate(
        async ([sounds, rise]) => {
          const context = new OfflineAudioContext(1, 2.5 * 44_100, 44_100);
          const synth = new globalThis.sound.Synth(context);
          let voices = 0;
          const { stop } = AudioScheduledSourceNode.prototype;
          AudioScheduledSourceNode.prototype.stop = function (time) {
            voices++;
            stop.call(this, time);
          };
          // The limiter takes a moment to open, which it has had in a game.
          void context.suspend(0.5).then(() => {
            for (const name of sounds) synth.play(name, rise);
            return context.resume();
          });
          const samples = (await context.startRendering()).getChannelData(0);
          AudioScheduledSourceNode.prototype.stop = stop;
          const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
          const crossings = samples.filter((sample, index) => sample > 0 && samples[index - 1] < 0).length;
          return { peak, crossings, voices, last: samples.at(-1) };
        },
        [sounds, rise],
      );

    for (const sound of SOUNDS) {
      const { peak, last } = await render([sound], 0);
      expect({ sound, audible: peak > 0.04, soft: peak < 0.5, last }).toEqual({
        sound,
        audible: true,
        soft: true,
        last: 0,
      });
    }
    let lower = 0;
    for (const step of [0, 1, 2, 3, 4]) {
      const { crossings } = await render(['match'], step);
      expect(crossings).toBeGreaterThan(lower);
      lower = crossings;
    }
    const din = await render([...SOUNDS, ...SOUNDS], 0);
    expect(din.voices).toBeLessThanOrEqual(32);
    expect(din.peak).toBeLessThan(0.95);
  });

  test('a duel is silent until a gesture and while hidden, then sounds its moves, turns, win and countdown', async () => {
    const { host, seatLink } = await visitors.host({ options: { turnSeconds: 120, level: 1 } });
    const { page, read, pitches, forget, hears, running } = await listenAt(`/play/${seatLink}`);
    const board = () => host.state.view.board;
    const hostMoves = async () => {
      while (host.hasTurn) await host.input(host.legalMove());
    };
    const pageMoves = async () => {
      while (!host.hasTurn) {
        const { n } = host.state.view;
        await draws(page, board);
        await HANDS.mouse(page, firstSwap(board()));
        await until(() => host.state.view.n > n);
      }
    };
    await until(() => host.playing);
    await hostMoves();
    await until(async () => (await read('document.querySelector(".board")?.dataset.drawn')) === board());
    await until(async () => (await read('document.title')).startsWith('Your turn'));
    expect(await read('heard.contexts.length')).toBe(0);

    await page.keyboard.press('x');
    await running();
    await pageMoves();
    await hears('swap');
    await hears('match');
    await until(async () => (await read('heard.loudest')) > 0.02);
    await draws(page, board);
    await forget();
    await hostMoves();
    await hears('turn');

    await pageMoves();
    await until(async () => !(await page.title()).startsWith('Your turn'));
    await read('Object.defineProperty(document, "hidden", { value: true, configurable: true }), 0');
    await read('document.dispatchEvent(new Event("visibilitychange"))');
    await forget();
    await hostMoves();
    await until(async () => (await page.title()).startsWith('Your turn'));
    await until(() => host.connection.clock.now() > host.state.view.readyAt + 500);
    await read('delete document.hidden, document.dispatchEvent(new Event("visibilitychange"))');
    await draws(page, board);
    expect(await pitches()).toEqual([]);

    await host.resign();
    await hears('win');
    await forget();
    await button(page, 'Rematch').click();
    await host.ready();
    await hears('count');
    await hears('go');
  }, 90_000);

  test("a rival's thumbnail makes no sound, and the mute button is remembered", async () => {
    const { host, seatLink } = await visitors.host({ mode: 'race' });
    const { page, read, pitches, forget, hears, running } = await listenAt(`/play/${seatLink}`);
    await page.keyboard.press('x');
    await uncovered(page);
    await running();
    await page.getByRole('region', { name: 'Announcements' }).getByText('Go!').waitFor();
    await until(() => host.playing);
    await forget();
    await host.input(host.legalMove());
    await page.locator('.rival .leading').waitFor();
    await until(() => host.connection.clock.now() > host.state.view.seats[0].readyAt);
    expect(await pitches()).toEqual([]);

    await button(page, 'Mute').click();
    await until(() => read('heard.contexts.every(({ state }) => state === "closed")'));
    await page.reload();
    await uncovered(page);
    await page.getByRole('button', { name: 'Mute', pressed: true }).waitFor();
    await page.keyboard.press('x');
    expect(await read('heard.contexts.length')).toBe(0);
    await button(page, 'Mute').click();
    await running();
    await HANDS.mouse(page, firstSwap(host.state.view.seats[1].board));
    await hears('match');
  });

  test('a replay sounds the move that it shows, and none of those that it seeks past', async () => {
    const { replay, before } = stageDuel([Kind.rainbow, Kind.rainbow]);
    const { page, pitches, forget, hears, running } = await listenAt('/replay');
    const buffer = Buffer.from(JSON.stringify(replay));
    await page
      .getByLabel('Replay file')
      .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });
    await button(page, 'Pause').click();
    await running();
    await page.getByRole('slider').fill('9');
    await uncovered(page);
    await forget();
    for (const position of [40, 3, replay.inputs.length, before]) {
      await page.getByRole('slider').fill(`${position}`);
      await uncovered(page);
    }
    expect(await pitches()).toEqual([]);
    await button(page, 'Step').click();
    await hears('match');
  });

  test('the brick breaker sounds its bricks', async () => {
    const { page, hears } = await listenAt('/bricks');
    await button(page, 'Play').click();
    await hears('brick');
  });
});
