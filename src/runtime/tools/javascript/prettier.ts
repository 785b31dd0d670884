import { CHECKS_FILES } from '../tool.js';
import { CODE_EXTENSIONS, rcFiles, withFlags } from './families.js';
import { valuesOf, without } from './shell-words.js';
import type { SourceTool } from './tool.js';

const MODES = /^(?:--(?:check|write|list-different)|-[cwl]+)$/;
const READS_OTHER_FILES = ['prettier-plugin-organize-imports', 'prettier-plugin-tailwindcss'];

export const prettier: SourceTool = {
  kind: 'source',
  name: 'prettier',
  commands: ['prettier'],
  switches: ['-c'],
  config: { files: [...rcFiles('.prettierrc'), ...rcFiles('prettier.config')], key: 'prettier' },
  unscripted: { step: 'format', args: [`'**/*.{${CODE_EXTENSIONS}}'`], needsConfig: false },
  writing: (options) => ['--write', ...without(options, MODES)],
  reading: (options) => ['--check', ...without(options, MODES)],
  isFixer: false,
  formatting: (options) => options,
  onFiles: (options) => ({ options: withFlags(options, ['--ignore-unknown', '--no-error-on-unmatched-pattern']) }),
  exclusion: ['!', '/**'],
  traits: (args, context) => ({
    ...CHECKS_FILES,
    isObserved: true,
    parts: 'files',
    writesSources: args.some((arg) => /^(?:--write|-[cl]*w[cl]*)$/.test(arg)),
    judgesFilesAlone: !READS_OTHER_FILES.some(context.rangeOf),
    writes: args.includes('--cache') ? [valuesOf(args, /^--cache-location$/)[0] ?? 'node_modules/.cache/'] : [],
  }),
};
