import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const REQUEST = '{"board": "R R R/G B Y/B Y P"}';
const ANSWER = { matches: [{ colour: 'R' }] };
const BAD_REQUEST = { error: { code: 'bad_request' } };

function start() {
  const child = spawn(process.execPath, ['dist/server/main.js', 'simulate'], { timeout: 30_000 });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    child,
    nextAnswer: async () => JSON.parse((await lines.next()).value),
    ending: Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[code], errors]) => ({
      code,
      errors,
    })),
  };
}

test('each line is answered before the next is sent, and a bad one does not end the run', async () => {
  const { child, nextAnswer, ending } = start();
  child.stdin.write('nonsense\n');
  expect(await nextAnswer()).toMatchObject(BAD_REQUEST);
  child.stdin.write(`${REQUEST}\n`);
  expect(await nextAnswer()).toMatchObject(ANSWER);
  child.stdin.end();
  expect(await ending).toEqual({ code: 0, errors: '' });
});

test('a byte-order mark, CRLF, blank lines and a missing last line break change nothing', async () => {
  const { child, nextAnswer } = start();
  child.stdin.end(`\uFEFF${REQUEST}\r\n\r\n \t\r\n${REQUEST}`);
  expect([await nextAnswer(), await nextAnswer()]).toMatchObject([ANSWER, ANSWER]);
});

test('a line past 1,000,000 characters is refused once, before it ends, and the run goes on', async () => {
  const { child, nextAnswer } = start();
  child.stdin.write(`${REQUEST.padEnd(1_000_000)}\n${REQUEST.padEnd(1_000_001)}`);
  expect(await nextAnswer()).toMatchObject(ANSWER);
  expect((await nextAnswer()).error).toEqual({
    code: 'bad_request',
    message: expect.stringContaining('1000000'),
  });
  child.stdin.end(`${'x'.repeat(3_000_000)}\n${REQUEST}\n`);
  expect(await nextAnswer()).toMatchObject(ANSWER);
});

test('it exits quietly when its output is closed', async () => {
  const { child, ending } = start();
  child.stdout.destroy();
  child.stdin.write(`${REQUEST}\n`);
  expect(await ending).toEqual({ code: 0, errors: '' });
});
