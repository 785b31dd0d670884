import { BUILDS, CHECKS_APP, RUNS_TESTS, type ToolDescriptor } from '../tool.js';

// Go's build cache is outside the repo, and is safe to share between commands that run at once.

export const goVet: ToolDescriptor = {
  name: 'go vet',
  commands: ['go vet'],
  traits: () => ({ ...CHECKS_APP, takesPaths: true, writes: [] }),
};

export const goBuild: ToolDescriptor = {
  name: 'go build',
  commands: ['go build'],
  traits: (args) => (args[args.indexOf('-o') + 1] === '/dev/null' ? { ...CHECKS_APP, writes: [] } : BUILDS),
};

export const goTest: ToolDescriptor = {
  name: 'go test',
  commands: ['go test'],
  traits: () => ({ ...RUNS_TESTS, parts: 'packages' }),
};
