import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DESKTOP, inChromium } from '../support/browser.ts';
import { useFolders } from '../support/folders.ts';
import { ENGINE_OUTPUT, runNode, writeExamples } from '../support/libraries.ts';
import { until } from '../support/until.ts';

inChromium('the engine library, bundled by Vite', ({ open, errors }) => {
  const newFolder = useFolders();

  test("runs the manual's example, and prints the same as in Node", async () => {
    const project = writeExamples(newFolder());
    writeFileSync(join(project, 'index.html'), '<script type="module" src="./engine.mts"></script>');
    await runNode(project, resolve('node_modules/.bin/vite'), 'build', '--base', '/dist/');

    const page = await open(DESKTOP, 'about:blank');
    await page.route('**/dist/**', (route) =>
      route.fulfill({ path: join(project, new URL(route.request().url()).pathname) }),
    );
    let printed = '';
    page.on('console', (message) => message.type() === 'log' && (printed += `${message.text()}\n`));
    await page.goto('/dist/index.html');
    await until(() => printed.includes('The replay') || errors.length > 0);
    expect(printed).toBe(ENGINE_OUTPUT);
  });
});
