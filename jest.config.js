const common = {
  testEnvironment: 'node',
  // As `serve` does.
  setupFiles: ['zod/compile'],
  // As in the build. The `colyseus` package brings this along, and merely loading it reads `.env` files.
  moduleNameMapper: { '^@colyseus/tools$': '<rootDir>/tests/support/empty.js' },
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'esnext' } }] },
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
