import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

const GAME_SERVER = 'http://127.0.0.1:2567';

/** Brotli's best takes seconds over Phaser, and `npm start` builds every time. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Leaves the copies that the server sends, each named for its encoding. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => file.startsWith('assets/'))) {
      const path = join(dir!, name);
      const content = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(content, BROTLI));
      writeFileSync(`${path}.gzip`, gzipSync(content));
    }
  },
};

const client: UserConfig = {
  root: 'client',
  base: './',
  plugins: [precompress],
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    // OBS 30 draws overlays with Chromium 103.
    target: ['chrome103', 'safari16', 'firefox115'],
    // Phaser is one large chunk by nature, and only game pages load it.
    chunkSizeWarningLimit: 2000,
  },
  server: { proxy: { '/api': GAME_SERVER, '^/.*[?&]sessionId=': { target: GAME_SERVER, ws: true } } },
};

/** Colyseus reports to PM2 if it finds its agent, which then hooks every request and every rejection. */
const withoutPm2: Plugin = {
  name: 'without-pm2',
  enforce: 'pre',
  resolveId: (id) => (id === '@pm2/io' ? id : undefined),
  load: (id) => (id === '@pm2/io' ? 'export default { metric() {} };' : undefined),
};

/** npx marks the command as executable only the first time, and each build writes it anew. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir }) => chmodSync(join(dir!, 'main.js'), 0o755),
};

/** The `colyseus` package brings these along, and merely loading them reads `.env` files. */
const UNUSED = /@colyseus\/(tools|auth|playground)\//;

const server: UserConfig = {
  plugins: [withoutPm2, executable],
  // Libraries are thousands of small files, and loading them one by one delays every command and every restart.
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/server',
    target: 'node26',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: 'server/cli/main.ts',
      treeshake: { moduleSideEffects: (id) => (UNUSED.test(id) ? false : undefined) },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server : client));
