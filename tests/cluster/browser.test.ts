import { Random } from '../../shared/game/random.ts';
import { duel } from '../../shared/modes/duel.ts';
import { button, DESKTOP, draws, HANDS, inChromium, PHONE, uncovered } from '../support/browser.ts';
import { inCluster } from '../support/cluster.ts';
import { until } from '../support/until.ts';

inCluster('through nginx, with HTTPS and a sub-path', { scheme: 'https' }, (cluster) => {
  inChromium('a duel', ({ open }) => {
    test('is played from an invitation, outlives its process, and has a replay', async () => {
      const home = cluster.url;
      const asked = [];
      const sockets = [];
      const visit = async (device, address) => {
        const page = await open({ ...device, ignoreHTTPSErrors: true }, 'about:blank');
        page.on('request', (request) => /^http/.test(request.url()) && asked.push(request.url()));
        page.on('websocket', (socket) => sockets.push(socket.url()));
        await page.goto(address);
        return page;
      };
      const host = await visit(DESKTOP, home);
      const card = host.getByRole('region', { name: 'Duel' });
      await card.getByText('Options').click();
      await card.getByLabel('Turns each').selectOption('3');
      await button(card, 'Invite a friend').click();
      const invitation = await host.getByLabel('Send this link to play').inputValue();
      expect(invitation.startsWith(`${home}play/`)).toBe(true);
      const pages = [host, await visit(PHONE, invitation)];

      // The expected board comes from the stored log, because only the browser trusts this certificate.
      const truth = await until(() => cluster.latestMatch());
      for (let match = truth; !match.result;) {
        const { seq } = match;
        const view = match.view();
        const page = pages[view.turn];
        await uncovered(page);
        await draws(page, () => view.board);
        await HANDS.keys(
          page,
          duel.bot.choose(view, view.turn, match.setup.settings, 'easy', new Random(`${seq}`, 'test')),
        );
        match = await until(async () => {
          const latest = await cluster.latestMatch();
          return latest.seq > seq && latest;
        });
        if (seq !== 1) continue;
        const joined = sockets.length;
        await cluster.games[sockets[0].includes('/game1/') ? 0 : 1].kill();
        await until(() => sockets.length >= joined + 2);
        for (const each of pages)
          await each.getByRole('heading', { name: 'Reconnecting' }).waitFor({ state: 'detached' });
      }
      for (const page of pages) await page.getByText('✓ Verified.').waitFor();
      await host
        .getByRole('link', { name: /replay/i })
        .first()
        .click();
      await host.getByRole('link', { name: /Download/ }).waitFor();
      await host.reload();
      await host.locator('.board[data-drawn]').waitFor();

      expect(asked.filter((address) => !address.startsWith(home))).toEqual([]);
      const reached = sockets.map((address) => address.slice(0, home.length + 3).replace('wss', 'https'));
      expect([...new Set(reached)].toSorted()).toEqual([`${home}game1`, `${home}game2`]);
    }, 120_000);
  });
});
