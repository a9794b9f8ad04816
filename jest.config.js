// Importing colyseus would otherwise report on .env files in every test file.
process.env.DOTENV_CONFIG_QUIET = 'true';

const common = {
  testEnvironment: 'node',
  // As `serve` does.
  setupFiles: ['zod/compile'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
};

export default {
  testTimeout: 60_000,
  // Most suites wait on sockets and clocks, so two fit even on two cores, where Jest would run one.
  maxWorkers: 2,
  projects: [
    { ...common, displayName: 'quick', testMatch: ['<rootDir>/tests/{shared,server,client}/**/*.test.ts'] },
    {
      ...common,
      displayName: 'slow',
      testMatch: ['<rootDir>/tests/{e2e,crash,cluster,package}/**/*.test.ts'],
    },
  ],
};
