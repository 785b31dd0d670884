import { FIXER, lints } from './families.js';
import type { SourceTool } from './tool.js';

export const standard: SourceTool = {
  ...FIXER,
  name: 'standard',
  commands: ['standard'],
  formatting: (options) => options,
  onFiles: (options) => ({ options, extensions: ['js', 'jsx', 'mjs', 'cjs'] }),
  exclusion: ['--ignore=', '/**'],
  // Its cache is in the home folder.
  traits: (args) => lints(args, []),
};
