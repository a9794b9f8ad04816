import { button, DESKTOP, inChromium, PHONE, uncovered } from '../support/browser.ts';
import { hostTournament } from '../support/tournaments.ts';

inChromium('tournaments', ({ visitors, open }) => {
  const choose = (page, name, label) => page.getByRole('combobox', { name }).selectOption({ label });

  async function resign(page) {
    await uncovered(page);
    await button(page, 'Resign').click();
    await button(page, 'Give up this game').click();
  }

  test('an organiser runs a small event, and a player follows it from check-in to the final standings', async () => {
    const host = await open(DESKTOP);
    await host.getByRole('link', { name: 'Host a tournament' }).click();
    await host.getByLabel('Tournament name').fill('Friday <b>Cup</b>');
    await choose(host, 'Next round', 'When I say');
    await choose(host, 'Turns each', '3');
    await button(host, 'Create the tournament').click();
    const invitation = await host.getByLabel('Send this link to players').inputValue();
    for (const count of [1, 2, 3]) {
      await button(host, 'Add a bot').click();
      await host.getByText(`${count} of ${count} checked in`).waitFor();
    }

    await host.goto('/');
    await host.getByRole('link', { name: 'Back to Friday <b>Cup</b>' }).click();

    const player = await open(PHONE, invitation);
    await player.getByRole('heading', { name: 'Friday <b>Cup</b>' }).waitFor();
    expect(player.url()).toBe(host.url());
    await player.getByLabel('Play as').fill('Mei');
    await button(player, 'Join').click();
    await button(player, 'Check in').click();
    await host.getByText('4 of 4 checked in').waitFor();

    // This imitates a cluster process whose cached tournament state is slightly out of date.
    await player.route('**/seat', (route) => route.fulfill({ json: { seatLink: null, finished: false } }), {
      times: 1,
    });
    await button(host, 'Start round 1').click();
    await host.getByRole('link', { name: 'Watch' }).nth(1).waitFor();
    await resign(player);
    await player.getByRole('table', { name: 'Standings' }).waitFor();
    await button(host, 'Start round 2').waitFor({ timeout: 90_000 });

    await host.locator('.pairing', { hasText: 'Mei' }).getByRole('button', { name: 'Correct' }).click();
    await choose(host, 'Make it', 'a draw');
    await host.getByLabel('Reason').fill('Agreed beforehand');
    await button(host, 'Save the correction').click();
    await player.getByRole('region', { name: 'Corrections' }).getByText('Agreed beforehand').waitFor();

    // The player is called to the next round even from another page.
    await player.getByRole('link', { name: 'Replay' }).first().click();
    await player.locator('.board[data-drawn]').waitFor();
    await button(host, 'Start round 2').click();
    await player.waitForURL('/play/*');
    await resign(player);
    await player.getByRole('heading', { name: 'Final standings' }).waitFor({ timeout: 90_000 });
    expect(await player.getByRole('row', { name: 'Mei' }).innerText()).toMatch(/0–1–1\s+½/);
    const [download] = await Promise.all([
      player.waitForEvent('download'),
      player.getByText('Export CSV').click(),
    ]);
    expect(download.suggestedFilename()).toBe('standings.csv');
  }, 300_000);

  test('a bracket of 32 fits a phone, and its overlay is transparent and offers nothing to click', async () => {
    const names = Array.from({ length: 32 }, (_, index) => `A rather long name ${index}`);
    const event = await hostTournament(visitors, names, { format: 'knockout' });
    await event.start();
    const phone = await open(PHONE, `/tournament/${event.id}`);
    await phone.getByRole('link', { name: 'Watch' }).nth(15).waitFor();
    expect(await phone.locator('.pairing').count()).toBe(31);
    expect(await phone.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
    await button(phone, '5').click();
    expect(await phone.locator('.bracket h3').allInnerTexts()).toEqual(['Final']);

    const overlay = await open(DESKTOP, `/tournament/${event.id}/overlay`);
    await overlay.getByText(names[31], { exact: true }).waitFor();
    expect(await overlay.locator('a:visible, button:visible, input:visible').count()).toBe(0);
    expect(await overlay.evaluate('getComputedStyle(document.documentElement).backgroundColor')).toBe(
      'rgba(0, 0, 0, 0)',
    );
  });
});
