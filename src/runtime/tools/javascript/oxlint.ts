import { CODE_EXTENSIONS, FIXER, fixes, lints, withFlags } from './families.js';
import type { SourceTool } from './tool.js';

export const oxlint: SourceTool = {
  ...FIXER,
  name: 'oxlint',
  commands: ['oxlint'],
  config: { files: ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts'] },
  unscripted: { step: 'lint', args: [], needsConfig: true },
  formatting: (options) => (fixes(options) ? options : undefined),
  onFiles(options, context) {
    // From 1.60 it fails when every file is ignored, unless it is given a flag that earlier versions refuse.
    const version = context.installedVersion('oxlint') ?? context.rangeOf('oxlint') ?? '';
    const isOld = /^\D*(?:0|1\.[1-5]?\d)\./.test(version);
    return {
      options: isOld ? options : withFlags(options, ['--no-error-on-unmatched-pattern']),
      extensions: [...CODE_EXTENSIONS, 'vue', 'svelte', 'astro'],
    };
  },
  exclusion: ['--ignore-pattern=', '/**'],
  traits: (args) => lints(args, []),
};
