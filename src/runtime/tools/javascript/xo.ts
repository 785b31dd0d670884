import { CODE_EXTENSIONS, FIXER, lints } from './families.js';
import type { SourceTool } from './tool.js';

export const xo: SourceTool = {
  ...FIXER,
  name: 'xo',
  commands: ['xo'],
  formatting: (options) => options,
  onFiles: (options) => ({ options, extensions: CODE_EXTENSIONS }),
  exclusion: ['--ignore=', '/**'],
  traits: (args) => lints(args, ['node_modules/.cache/']),
};
