import { CODE_EXTENSIONS, FIXER, fixes, lints, withFlags } from './families.js';
import { valuesOf } from './shell-words.js';
import type { SourceTool } from './tool.js';

const CONFIGS = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts'];
/** A rule that is written in JavaScript may read a stylesheet, and one may come with settings that we do not follow. */
const MAY_HAVE_OWN_RULES = /\b(?:jsPlugins|extends|import\s|require\()/;

export const oxlint: SourceTool = {
  ...FIXER,
  name: 'oxlint',
  commands: ['oxlint'],
  config: { files: CONFIGS },
  unscripted: { step: 'lint', args: [], needsConfig: true },
  formatting: (options) => (fixes(options) ? options : undefined),
  onFiles(options, context) {
    // From 1.60 it fails when every file is ignored, unless it is given a flag that earlier versions refuse.
    const version = context.installedVersion('oxlint') ?? context.rangeOf('oxlint') ?? '';
    const isOld = /^\D*(?:0|1\.[1-5]?\d)\b/.test(version);
    return {
      options: isOld ? options : withFlags(options, ['--no-error-on-unmatched-pattern']),
      extensions: [...CODE_EXTENSIONS, 'vue', 'svelte', 'astro'],
    };
  },
  exclusion: ['--ignore-pattern=', '/**'],
  traits(args, context) {
    const settings = context.settings([...CONFIGS, ...valuesOf(args, /^(?:-c|--config)$/)]);
    return { ...lints(args, []), neverReads: MAY_HAVE_OWN_RULES.test(settings.join()) ? 'prose' : 'assets' };
  },
};
