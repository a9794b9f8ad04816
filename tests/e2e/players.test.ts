import { Random } from '../../shared/game/random.ts';
import { duel } from '../../shared/modes/duel.ts';
import { PASSWORD } from '../support/accounts.ts';
import { button, DESKTOP, draws, HANDS, inChromium, observe, PHONE, uncovered } from '../support/browser.ts';
import { until } from '../support/until.ts';

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 700 } };

inChromium('players', ({ visitors, open }) => {
  const link = (page, name) => page.getByRole('link', { name, exact: true });
  const queue = (page) => button(page.getByRole('region', { name: 'Duel' }), 'Quick play, rated').click();
  const overflow = (page) => page.evaluate('document.documentElement.scrollWidth - screen.width');

  async function submit(page, action, fields) {
    const form = page.getByRole('form', { name: action });
    for (const [label, text] of Object.entries(fields)) await form.getByLabel(label).fill(text);
    await button(form, action).click();
  }

  test('two strangers queue, one of them from a game against a bot, play, and see their ratings move once', async () => {
    const pages = [await open(DESKTOP), await open(SMALL_PHONE)];
    const [winner, loser] = pages;
    await queue(loser);
    await loser.getByText('Nobody else is waiting yet.').waitFor();
    await button(loser, 'Play a bot, unrated').click();
    await uncovered(loser);
    const botGame = loser.url();
    await queue(winner);
    await Promise.all(pages.map((page) => button(page, 'Ready').click()));
    await loser.waitForURL((url) => url.href !== botGame);

    const truth = await observe(winner, visitors);
    const winnerId = (await link(winner, 'Your profile').getAttribute('href')).split('/').at(-1);
    for (let moves = 0; moves < 2; moves++) {
      const { view, settings, players } = truth.state;
      const page = players[view.turn].id === winnerId ? winner : loser;
      await uncovered(page);
      await draws(page, () => view.board);
      const move = duel.bot.choose(view, view.turn, JSON.parse(settings), 'easy', new Random('e2e', 'test'));
      await (page === winner ? HANDS.mouse : HANDS.taps)(page, move);
      await until(() => truth.state.view.n > view.n);
    }
    await button(loser, 'Resign').click();
    await button(loser, 'Give up this game').click();

    for (const page of pages) {
      await page.getByText('1662? +162').waitFor();
      await page.getByText('1338? −162').waitFor();
    }
    await winner.reload();
    for (const [page, rating] of [
      [winner, 1662],
      [loser, 1338],
    ]) {
      await link(page, 'Your profile').click();
      await page.getByRole('img', { name: `Rating from 1500 to ${rating}` }).waitFor();
      await page.getByText('1 rated game · provisional').waitFor();
    }
    expect(await overflow(loser)).toBe(0);
    await link(winner.getByRole('region', { name: 'History' }), 'Replay').click();
    await winner.locator('.board[data-drawn]').waitFor();
  }, 120_000);

  test('an account is used from a second browser, which is told when the password changes, and gets its guest back', async () => {
    const name = '<b>灯籠</b> of the marsh';
    const [first, second] = [await open(DESKTOP, '/account'), await open(SMALL_PHONE)];
    await submit(first, 'Create account', { Name: name, 'New password': PASSWORD });
    await first.getByText(`Signed in as ${name}`).waitFor();

    await button(second, 'Choose a name').click();
    await second.getByRole('textbox', { name: 'Your name' }).fill('Passer-by');
    await button(second, 'Save').click();
    await button(second, 'Passer-by: change your name').click();
    await link(second, 'Sign in, or create an account').click();
    await second.getByText('as the guest Passer-by do not move').waitFor();
    await submit(second, 'Sign in', { Name: name, 'Your password': 'not this one' });
    await second.getByText('No account has this name and password.').waitFor();
    await submit(second, 'Sign in', { Name: ` ${name.toUpperCase()} `, 'Your password': PASSWORD });
    await second.getByText(`Signed in as ${name}`).waitFor();
    expect(await link(second, 'Your profile').getAttribute('href')).toBe(
      await link(first, 'Your profile').getAttribute('href'),
    );
    expect(await overflow(second)).toBe(0);

    await first.getByText('Password', { exact: true }).click();
    await submit(first, 'Change password', { 'Your password': PASSWORD, 'New password': 'another one' });
    await first.getByText('The password is changed.').waitFor();
    await second.reload();
    await second.getByText(`${name} is signed out here.`).waitFor();
    await button(second, 'Go on as a guest').click();
    await button(second, 'Passer-by: change your name').waitFor();

    await first.getByText('For bot authors').click();
    await submit(first, 'Mark as a bot for good', { 'Your password': 'another one' });
    const { api } = visitors.platform(await first.getByLabel('LANTERNFALL_BOT_TOKEN').inputValue());
    expect(await api.me()).toMatchObject({ name, bot: true });

    const otherTab = await first.context().newPage();
    await otherTab.goto('/');
    await link(otherTab, 'Your profile').waitFor();
    await first.getByText('Deletion').click();
    await submit(first, 'Delete account', { 'Your password': 'another one' });
    await first.getByText('Your account is deleted.').waitFor();
    await button(otherTab, 'Choose a name').waitFor();
    expect(await api.me()).toMatchObject({ code: 'unauthorized' });
  });
});
