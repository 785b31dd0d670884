import { RUNS_TESTS } from '../tool.js';
import type { TestRunner } from './tool.js';

/** Until the package's install script has run, its program is a note of a few lines. */
const LARGEST_STUB = 10_000;

export const bun: TestRunner = {
  kind: 'runner',
  name: 'bun',
  commands: ['bun test'],
  withoutTests: '--pass-with-no-tests',
  exclusion: () => ['--path-ignore-patterns=', '/**'],
  // npm 12 and pnpm run no install script unasked, and this one only moves the program out of another package.
  nativeFolder({ isMusl, sizeOf }) {
    if ((sizeOf('bin/bun.exe') ?? 0) > LARGEST_STUB) return undefined;
    return `../@oven/bun-${process.platform}-${process.arch.replace('arm64', 'aarch64')}${isMusl ? '-musl' : ''}/bin`;
  },
  measure(_call, context) {
    if (/^\s*coverage(?:Threshold|Reporter|Dir)\b/m.test(context.settings(['bunfig.toml']).join('\n'))) {
      return 'bunfig.toml fixes how bun reports it';
    }
    const flags = (report: string): string[] => ['--coverage', '--coverage-reporter=lcov', `--coverage-dir=${report}`];
    return { adapt: (call, { report }) => (report ? { ...call, added: [...call.added, ...flags(report)] } : call) };
  },
  reports: ({ options }) => (options.includes('--coverage') ? ['/coverage/'] : []),
  traits: () => RUNS_TESTS,
};
