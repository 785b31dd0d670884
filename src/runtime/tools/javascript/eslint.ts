import { CODE_EXTENSIONS, FIXER, fixes, lints, rcFiles, scriptConfigs, withFlags } from './families.js';
import { valuesOf, without, withoutOption } from './shell-words.js';
import type { SourceTool, ToolContext } from './tool.js';

const FLAT_CONFIGS = scriptConfigs('eslint.config');
const CACHE_OPTION = /^--cache-(?:location|file|strategy)$/;
const STYLE_PRESETS = ['@antfu/eslint-config', '@stylistic/eslint-plugin', 'eslint-plugin-prettier', 'neostandard'];

/** With an `.eslintrc` it parses whatever it is handed, and warns about each ignored file. */
function isLegacy(context: ToolContext): boolean {
  return /^[~^]?[1-7]\./.test(context.rangeOf('eslint') ?? '') || context.settings(FLAT_CONFIGS).length === 0;
}

export const eslint: SourceTool = {
  ...FIXER,
  name: 'eslint',
  commands: ['eslint'],
  config: { files: [...FLAT_CONFIGS, ...rcFiles('.eslintrc')], key: 'eslintConfig' },
  unscripted: { step: 'lint', args: ['.'], needsConfig: true },
  // Its cache goes by each file alone, though typed rules and those about imports read others.
  oneShot: (call) => ({ ...call, options: without(withoutOption(call.options, CACHE_OPTION), /^--cache$/) }),
  // `--fix-type` is an error without `--fix`.
  reading: (options) => withoutOption(FIXER.reading(options), /^--fix-type$/),
  formatting(options, context) {
    if (fixes(options)) return options;
    // With `--quiet` only errors are fixed, so code that passes today is left as it is.
    return STYLE_PRESETS.some(context.rangeOf) ? withFlags(options, ['--quiet']) : undefined;
  },
  onFiles(options, context) {
    if (!isLegacy(context)) {
      return { options: withFlags(options, ['--no-warn-ignored', '--no-error-on-unmatched-pattern']) };
    }
    const given = valuesOf(options, /^--ext$/).flatMap((list) => list.match(/\w+/g) ?? []);
    const usual = context.language === 'javascript' ? ['js', 'jsx', 'mjs', 'cjs'] : CODE_EXTENSIONS;
    return { options: withoutOption(options, /^--max-warnings$/), extensions: given.length > 0 ? given : usual };
  },
  exclusion: ['--ignore-pattern=', '/**'],
  traits(args, context) {
    const reports = valuesOf(args, /^(?:-o|--output-file)$/);
    // A budget of warnings, and a file of suppressions, are about all the files together.
    const isSummed =
      valuesOf(args, /^--max-warnings$/).some((most) => Number(most) > 0) ||
      context.settings(['eslint-suppressions.json']).length > 0;
    const parts = isSummed || isLegacy(context) || reports.length > 0 ? undefined : 'files';
    return { ...lints(args, reports), isObserved: true, parts };
  },
};
