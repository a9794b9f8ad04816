import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { useServer } from '../../support/server.ts';

const { server } = useServer();
const ASSETS = 'dist/client/assets';

/** Unlike `fetch`, this adds no headers and decodes nothing. */
const ask = (path, headers = {}) =>
  new Promise((resolve) =>
    get(server.url + path, { headers }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await buffer(response) }),
    ),
  );

test.each([
  ['/', 200],
  ['/campaign', 200],
  ['/campaign/', 200],
  ['/replay/abc?move=3/4', 200],
  ['/tournament/abc/overlay/', 200],
  ['/no/such/page/here', 404],
  ['/assets', 404],
])('the page at %s leads back to the home page under any prefix', async (path, expected) => {
  const { status, body } = await ask(path);
  const [base, ...files] = [...String(body).matchAll(/(?:href|src)="(.*?)"/g)].map(([, address]) => address);
  expect(status).toBe(expected);
  for (const prefix of ['', '/games', '/a/b'])
    expect(new URL(base, `https://example.org${prefix}${path}`).pathname).toBe(`${prefix}/`);
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) expect(file).toMatch(/^\.\/assets\//);
});

test('a page is revalidated each time', async () => {
  const { headers } = await ask('/campaign');
  expect(headers['cache-control']).toBe('no-cache');
  expect((await ask('/campaign', { 'if-none-match': headers.etag })).status).toBe(304);
});

test.each([
  ['gzip, deflate, br', 'br'],
  ['gzip, br;q=0', 'gzip'],
  ['identity', undefined],
])(
  'a browser that accepts %s gets the built asset unchanged, and may cache it',
  async (accepted, encoding) => {
    const name = readdirSync(ASSETS).find((file) => file.endsWith('.css'));
    const { headers, body } = await ask(`/assets/${name}`, { 'accept-encoding': accepted });
    expect(body.equals(readFileSync(`${ASSETS}/${name}${encoding ? `.${encoding}` : ''}`))).toBe(true);
    expect(headers['content-encoding']).toBe(encoding);
    expect(headers).toMatchObject({
      'content-type': 'text/css; charset=utf-8',
      'cache-control': 'public, max-age=31536000, immutable',
      vary: 'Accept-Encoding',
    });
  },
);

test.each([
  ['gone.js', 404],
  ['..%2Findex.html', 400],
])('the asset %s is refused in plain JSON', async (name, expected) => {
  const { status, headers, body } = await ask(`/assets/${name}`, { 'accept-encoding': 'br' });
  expect([status, headers['content-type'], headers['content-encoding']]).toEqual([
    expected,
    'application/json; charset=utf-8',
    undefined,
  ]);
  expect(JSON.parse(body).error.message).not.toContain('dist');
});
