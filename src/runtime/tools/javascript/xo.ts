import { CODE_EXTENSIONS, FIXER, lints, rcFiles, scriptConfigs } from './families.js';
import type { SourceTool } from './tool.js';

export const xo: SourceTool = {
  ...FIXER,
  name: 'xo',
  commands: ['xo'],
  config: { files: [...scriptConfigs('xo.config'), ...rcFiles('.xo-config')], key: 'xo' },
  unscripted: { step: 'lint', args: [], needsConfig: false },
  formatting: (options) => options,
  onFiles: (options) => ({ options, extensions: CODE_EXTENSIONS }),
  exclusion: ['--ignore=', '/**'],
  traits: (args) => lints(args, ['node_modules/.cache/']),
};
