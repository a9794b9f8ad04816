import { chromium, type Page } from 'playwright-core';
import type { Replay } from '../shared/replay/format.ts';

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export async function onPhone<T>(base: URL, use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({
    executablePath: '/usr/bin/chromium',
    args: ['--disable-quic'],
  });
  try {
    return await use(await browser.newPage({ ...PHONE, baseURL: base.href }));
  } finally {
    await browser.close();
  }
}

/** Opens the replay as a file, and pauses it. */
export async function openReplay(page: Page, replay: Replay): Promise<void> {
  await page.goto('replay');
  const buffer = Buffer.from(JSON.stringify(replay));
  await page
    .getByLabel('Replay file')
    .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
}
