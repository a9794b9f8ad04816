import { button, DESKTOP, inChromium } from '../support/browser.ts';
import { OPERATOR_TOKEN, operatorOf } from '../support/operator.ts';
import { useSubPaths } from '../support/sub-path.ts';

inChromium('the operator', ({ server, visitors, open }) => {
  server.env.LANTERNFALL_OPERATOR_TOKEN = OPERATOR_TOKEN;
  const under = useSubPaths(server);

  test("signs in to the monitor under a sub-path, and reads a room's state", async () => {
    const { host } = await visitors.match();
    const httpCredentials = { username: 'operator', password: OPERATOR_TOKEN };
    const page = await open({ ...DESKTOP, httpCredentials }, `${under('games')}/monitor`);
    await page.getByText(host.connection.admission.reservation.roomId).waitFor();
    expect(page.url()).toContain('/games/monitor/');
    await button(page, 'Inspect').click();
    await page.getByRole('tab', { name: 'State' }).click();
    await page.getByText(host.state.matchId).waitFor();
  });

  test('bans a guest, whose browser says so and keeps the identity', async () => {
    const { host, seatLink } = await visitors.host();
    const page = await open(DESKTOP, `/play/${seatLink}`);
    await page.locator('canvas').first().waitFor();
    const saved = () =>
      page.evaluate(() => Object.values(localStorage).find((value) => value.includes('token')));
    const before = await saved();
    await operatorOf(server).ban(host.state.players[1].id);

    const notice = page.getByText("This server's operator has banned you.");
    await notice.waitFor();
    await page.reload();
    await notice.waitFor();
    expect(await saved()).toBe(before);
    expect(JSON.parse(before).id).toBe(host.state.players[1].id);
  });
});
