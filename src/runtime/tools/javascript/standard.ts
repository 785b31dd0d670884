import { FIXER, lints } from './families.js';
import type { SourceTool } from './tool.js';

export const standard: SourceTool = {
  ...FIXER,
  name: 'standard',
  commands: ['standard'],
  config: { files: [], key: 'standard' },
  unscripted: { step: 'lint', args: [], needsConfig: false },
  formatting: (options) => options,
  onFiles: (options) => ({ options, extensions: ['js', 'jsx', 'mjs', 'cjs'] }),
  exclusion: ['--ignore=', '/**'],
  // Its cache is in the home folder.
  traits: (args) => lints(args, []),
};
