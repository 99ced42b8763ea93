const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};

export default {
  // A guard against hangs, not a measure of speed: some tests start real processes.
  testTimeout: 300_000,
  // One more than a small machine has cores, as some tests mostly wait for a server or a time-out.
  maxWorkers: 3,
  workerIdleMemoryLimit: '1GB',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  projects: [
    { ...typescript, displayName: 'unit', testMatch: ['<rootDir>/{src,web}/**/*.spec.ts'] },
    {
      ...typescript,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/**/*.e2e-spec.ts'],
      globalSetup: '<rootDir>/test/support/run-folder.js',
      testEnvironment: '<rootDir>/test/support/environment.js',
      setupFiles: ['<rootDir>/test/support/keep-awake.ts'],
    },
  ],
};
