import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

const banImports = (...group) => ({ 'no-restricted-imports': ['error', { patterns: [{ group }] }] });
const OUTSIDE_SHARED = ['**/server/**', '**/client/**', 'node:*', 'colyseus', 'phaser', 'preact'];
const ADDRESS =
  ':matches(JSXAttribute[name.name=/^(href|src)$/], CallExpression[callee.name=/^(route|to|fullAddress|fetch)$/])';
const FROM_ROOT = String.raw`:matches(Literal[value=/^\u002F/], TemplateLiteral[quasis.0.value.raw=/^\u002F/])`;

/** Each of the server's folders may import only those before it. docs/architecture.md says what each one holds. */
const SERVER_FOLDERS = [
  'platform',
  'cluster',
  'players',
  'tables',
  'ratings',
  'matchmaking',
  'tournaments',
  'moderation',
  'rooms',
  'app',
  'cli',
];
const folderOrder = SERVER_FOLDERS.map((folder, index) => ({
  target: `server/${folder}`,
  from: ['client', 'tests', 'bench', ...SERVER_FOLDERS.slice(index + 1).map((later) => `server/${later}`)],
  message: `server/${folder} may import only shared/ and the folders before it in eslint.config.js.`,
}));

export default defineConfig(
  { ignores: ['dist', 'data', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{shared,libraries,server,client,bench}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  { files: ['server/**'], rules: { 'import-x/no-restricted-paths': ['error', { zones: folderOrder }] } },
  // This keeps the private parts of Colyseus and `ws` in one folder.
  {
    files: ['server/**'],
    ignores: ['server/rooms/internals/**'],
    rules: { 'no-underscore-dangle': 'error' },
  },
  {
    files: ['server/**'],
    ignores: ['**/steady-clock.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: "The system's clock can step. Use steadyClock.now()." },
      ],
    },
  },
  // The benchmarks may use tests/support, so tests must not import the benchmarks.
  { files: ['tests/**'], rules: banImports('**/bench/**') },
  { files: ['client/**'], rules: banImports('**/server/**', 'node:*', 'colyseus') },
  {
    files: ['client/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `${ADDRESS} ${FROM_ROOT}`,
          message: "The server may be under a sub-path. Write to('page'), from client/address.ts.",
        },
      ],
    },
  },
  {
    files: ['shared/**'],
    rules: {
      ...banImports(...OUTSIDE_SHARED, '@colyseus/*'),
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'setTimeout', 'setInterval', 'fetch', 'crypto', 'process', 'window'],
      ],
    },
  },
  { files: ['shared/protocol/**'], rules: banImports(...OUTSIDE_SHARED) },
);
