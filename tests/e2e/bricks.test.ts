import { selfplay } from '../../shared/bots/selfplay.ts';
import { bricksVersus } from '../../shared/modes/bricks-versus.ts';
import { fieldOf } from '../support/bricks.ts';
import { button, DESKTOP, inChromium, observe, PHONE, uncovered } from '../support/browser.ts';
import { useTunnel } from '../support/tunnel.ts';
import { until } from '../support/until.ts';

const drawn = async (page) => JSON.parse(await page.locator('.board[data-drawn]').getAttribute('data-drawn'));

/** The page coordinates of a field's `x`, level with the middle of `element`. */
async function pointAt(page, x, element = '.board') {
  const [board, box] = await Promise.all(['.board', element].map((name) => page.locator(name).boundingBox()));
  return { x: board.x + (board.width * x) / 720, y: box.y + box.height / 2 };
}

inChromium('the brick breaker', ({ server, visitors, open }) => {
  const tunnel = useTunnel(server);

  test('two players steer a versus game to its end by mouse, keys and thumb, while a spectator watches', async () => {
    const host = await open(DESKTOP);
    const card = host.getByRole('region', { name: 'Brick Battle' });
    await card.getByText('Options').click();
    await card.getByLabel('Length').selectOption('30');
    await button(card, 'Invite a friend').click();
    const link = await host.getByLabel('Send this link to play').inputValue();
    const friend = await open(PHONE, link);
    const truth = await observe(host, visitors);
    const spectator = await open(DESKTOP, link);
    const pages = [host, friend, spectator];
    await Promise.all(pages.map(uncovered));
    const paddleNear = (seat, x) => until(() => Math.abs(fieldOf(truth, seat).paddle - x) <= 3);

    const { x, y } = await pointAt(host, 200);
    await host.mouse.move(x, y);
    await paddleNear(0, 200);
    await until(async () => Math.abs((await drawn(spectator)).paddle - 200) <= 3);
    await host.keyboard.down('ArrowRight');
    await until(() => fieldOf(truth, 0).paddle >= 645);
    await host.keyboard.up('ArrowRight');
    const thumb = await pointAt(friend, 500, '.thumb-room');
    await friend.touchscreen.tap(thumb.x, thumb.y);
    await paddleNear(1, 500);

    await until(() => truth.result, 40_000);
    expect(truth.result.reason).toBe('time');
    for (const player of [host, friend]) await player.getByText('✓ Verified.').waitFor();
    for (const [page, seat] of [
      [host, 0],
      [friend, 1],
      [spectator, 0],
    ]) {
      await until(async () => (await drawn(page)).tick === 1800);
      const { paddle, score } = fieldOf(truth, seat);
      expect(await drawn(page)).toMatchObject({ paddle, score });
    }
  }, 120_000);

  test('a solo game responds in the same frame, pauses, and leaves a high score that links to its replay', async () => {
    const page = await open(DESKTOP, '/bricks');
    await button(page, 'Play').click();
    await uncovered(page);
    const truth = await observe(page, visitors);
    await until(() => fieldOf(truth).score > 0);

    const [before, after] = await page.locator('.board').evaluate(async (board) => {
      // A timer set in a frame runs once that frame has been drawn.
      const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      await frame();
      const { paddle } = JSON.parse(board.dataset.drawn);
      board.dispatchEvent(
        new PointerEvent('pointermove', { bubbles: true, clientX: paddle > 360 ? 0 : 5000 }),
      );
      await frame();
      return [paddle, JSON.parse(board.dataset.drawn).paddle];
    });
    expect(after).not.toBe(before);

    await button(page, 'Pause').first().click();
    await until(() => truth.state.paused === 'host');
    await button(page, 'Resume').first().waitFor();
    await page.keyboard.press('p');
    await button(page, 'Pause').waitFor();
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      delete document.hidden;
    });
    await until(() => truth.state.paused === 'host');
    await button(page, 'Resume').first().click();

    await until(() => truth.result, 60_000);
    expect(truth.result.reason).toBe('no_lives');
    await page.getByText('✓ Verified.').waitFor();
    await page.getByRole('link', { name: 'High scores' }).click();
    await page
      .getByRole('row')
      .filter({ hasText: `${truth.result.scores[0]}` })
      .getByRole('link')
      .click();
    await page.waitForURL(`**/replay/${truth.state.matchId}`);
    await until(async () => (await drawn(page)).tick > 30);
  }, 120_000);

  test('a solo game waits while the connection is stalled, and while Help or the resign prompt is open', async () => {
    const page = await open(PHONE, `${tunnel.url}/bricks`);
    await button(page, 'Play').click();
    await uncovered(page);
    const truth = await observe(page, visitors);

    tunnel.hold(true);
    await page.getByText('Your connection has stalled.').waitFor();
    await until(() => truth.state.paused === 'players');
    const { tick, ballsLost } = fieldOf(truth);
    await page.getByText('Reconnecting…').first().waitFor();
    expect(fieldOf(truth)).toMatchObject({ tick, ballsLost });
    tunnel.hold(false);
    await until(() => fieldOf(truth).tick > tick);

    for (const [drawer, closer] of [
      ['Help', 'Help'],
      ['Resign', 'Keep playing'],
    ]) {
      await button(page, drawer).click();
      await until(() => truth.state.paused === 'host');
      await button(page, closer).click();
      await until(() => truth.state.paused === '');
    }
  }, 90_000);

  test('a match played in Node verifies in Chromium, and ends there in the same place', async () => {
    const replay = selfplay(bricksVersus, bricksVersus.options.parse({}), ['hard', 'medium', 'easy'], 'e2e');
    const page = await open(DESKTOP, '/replay');
    const buffer = Buffer.from(JSON.stringify(replay));
    await page
      .getByLabel('Replay file')
      .setInputFiles({ name: 'replay.json', mimeType: 'application/json', buffer });
    await page.getByText('Consistent, but unconfirmed.').waitFor();
    await page.getByRole('slider').fill(`${replay.inputs.length}`);
    await until(async () => (await drawn(page)).tick === 7200);
    expect((await drawn(page)).score).toBe(replay.result.scores[0]);
    expect(await page.locator('.seek').innerText()).toBe('2:00 of 2:00');
  });
});
