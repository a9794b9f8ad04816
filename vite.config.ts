import { defineConfig, type UserConfig } from 'vite';

const GAME_SERVER = 'http://127.0.0.1:2567';

const client: UserConfig = {
  root: 'client',
  // Phaser is one large chunk by nature, and only game pages load it.
  build: { outDir: '../dist/client', emptyOutDir: true, chunkSizeWarningLimit: 2000 },
  server: { proxy: { '/api': GAME_SERVER, '^/.*[?&]sessionId=': { target: GAME_SERVER, ws: true } } },
};

const server: UserConfig = {
  // These are hundreds of small files, and loading them one by one delays every command and every restart.
  ssr: { noExternal: ['zod', 'kysely', /^@noble\//] },
  build: {
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: { input: 'server/cli/main.ts', output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server : client));
