import { CHECKS_FILES } from '../tool.js';
import { withFlags } from './families.js';
import { without } from './shell-words.js';
import type { SourceTool } from './tool.js';

const CONFIGS = ['.oxfmtrc.json', '.oxfmtrc.jsonc', 'oxfmt.config.ts'];
const MODES = /^--(?:check|write|list-different)$/;

export const oxfmt: SourceTool = {
  kind: 'source',
  name: 'oxfmt',
  commands: ['oxfmt'],
  config: { files: CONFIGS },
  unscripted: { step: 'format', args: [], needsConfig: true },
  // With no mode, it writes.
  writing: (options) => without(options, MODES),
  reading: (options) => ['--check', ...without(options, MODES)],
  isFixer: false,
  formatting: (options) => options,
  onFiles: (options) => ({ options: withFlags(options, ['--no-error-on-unmatched-pattern']) }),
  exclusion: ['!', '/**'],
  traits: (args, context) => ({
    ...CHECKS_FILES,
    writesSources: !args.includes('--check') && !args.includes('--list-different'),
    // Sorting classes reads the app's stylesheet.
    judgesFilesAlone: !/tailwind/i.test(context.settings(CONFIGS).join()),
  }),
};
