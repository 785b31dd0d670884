import { BUILDS, CHECKS_APP, RUNS_TESTS, type ToolDescriptor, type ToolTraits } from '../tool.js';

const VERBS = new Map<string, ToolTraits>([
  // It formats whole packages.
  ['fmt', { ...CHECKS_APP, writesSources: true, takesPaths: true, writes: [] }],
  // It shares target/ and its lock with the build, so it lists no writes.
  ['clippy', { ...CHECKS_APP, takesPaths: true }],
  ['build', BUILDS],
  ['test', { ...RUNS_TESTS, parts: 'packages' }],
]);

export const cargo: ToolDescriptor = {
  name: 'cargo',
  commands: ['cargo'],
  // A toolchain, such as +nightly, may come first.
  traits: (args) => VERBS.get(args.find((word) => !word.startsWith('+')) ?? ''),
};
