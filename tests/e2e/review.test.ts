import axe from 'axe-core';
import { selfplay } from '../../shared/bots/selfplay.ts';
import { duel } from '../../shared/modes/duel.ts';
import { race } from '../../shared/modes/race.ts';
import { setupOf } from '../../shared/replay/format.ts';
import { biggestMisses, courseOf } from '../../shared/review/course.ts';
import { judgeMove } from '../../shared/review/judgement.ts';
import { button, DESKTOP, draws, inChromium, PHONE } from '../support/browser.ts';
import { playToEnd } from '../support/players.ts';
import { useSubPaths } from '../support/sub-path.ts';

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

inChromium('the review of a duel', ({ server, visitors, open }) => {
  const under = useSubPaths(server);

  async function openFile(device, replay) {
    const page = await open(device, '/replay');
    const buffer = Buffer.from(JSON.stringify(replay));
    await page.getByLabel('Replay file').setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer });
    return page;
  }

  /** The two cells that a mark encloses, as measured on the screen. */
  async function marked(page, role) {
    const board = await page.locator('.board').boundingBox();
    const { x, y, width, height } = await page.locator(`.mark.${role} .outline`).boundingBox();
    const size = board.width / 8;
    const cell = (left, top) => [top - board.y, left - board.x].map((pixels) => Math.floor(pixels / size));
    return [cell(x + size / 2, y + size / 2), cell(x + width - size / 2, y + height - size / 2)];
  }

  test('one key press on a missed chance shows its position, with both moves marked and described', async () => {
    const replay = selfplay(duel, duel.options.parse({ turns: 6 }), ['easy', 'easy'], 'review');
    replay.players[0].name = 'W'.repeat(24);
    const course = courseOf(setupOf(replay), replay.inputs);
    const judgements = course.map(({ view, move }) => move && judgeMove(view, replay.settings, move));
    const [[position]] = biggestMisses(course, judgements);
    const { played, better } = judgements[position];

    const page = await openFile(SMALL_PHONE, replay);
    const chance = page.getByRole('group', { name: 'Chances that WWW' }).getByRole('button').first();
    await chance.press('Enter');
    await draws(page, () => course[position].view.board);
    expect(await chance.getAttribute('aria-current')).toBe('true');
    for (const [role, { move }] of Object.entries({ played, better })) {
      expect(await marked(page, role)).toEqual([move.from, move.to].toSorted());
      expect(await page.locator(`[aria-live] .option.${role}`).innerText()).toContain(
        `row ${move.from[0] + 1}, column ${move.from[1] + 1}`,
      );
    }
    const board = await page.locator('.board').boundingBox();
    expect(board.y).toBeGreaterThanOrEqual(0);
    expect(board.y + board.height).toBeLessThan(640);

    await page.getByText('Every move', { exact: true }).press('Enter');
    await button(page, 'Move 2').press('Enter');
    await page.getByRole('heading', { name: 'Before move 2' }).waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await page.evaluate(axe.source);
    expect((await page.evaluate('axe.run(".review")')).violations).toEqual([]);
  });

  test('a stored duel, under a sub-path too, has a chart of its scores, which seeks when clicked', async () => {
    const { host, players } = await visitors.match({ options: { turns: 2 } });
    await playToEnd(players);
    const page = await open(DESKTOP, `${under('games')}/replay/${host.state.matchId}?move=0`);
    const [first, second] = host.result.scores;
    const chart = page.getByRole('img', { name: `Host ends on ${first}, and Friend ends on ${second}` });
    await page.getByRole('heading', { name: 'Biggest missed chances' }).waitFor();
    await chart.click({ position: { x: (await chart.boundingBox()).width - 2, y: 20 } });
    await draws(page, () => host.state.view.board);
  });

  test('the longest duel is judged to its last move', async () => {
    const replay = selfplay(duel, duel.options.parse({ turns: 50 }), ['hard', 'hard'], 'long');
    const page = await openFile(DESKTOP, replay);
    await button(page, 'Pause').click();
    await page.getByRole('heading', { name: 'Biggest missed chances' }).waitFor();
    await page.getByText('Every move', { exact: true }).click();
    await button(page, `Move ${replay.inputs.length}`).click();
    await page.locator('.mark.played').waitFor();
  });

  test('other modes have no review', async () => {
    const page = await openFile(DESKTOP, selfplay(race, race.options.parse({}), ['easy', 'easy'], 'race'));
    await button(page, 'Pause').waitFor();
    expect(await page.getByRole('region', { name: 'Review' }).count()).toBe(0);
  });
});
