import { CHECKS_FILES } from '../tool.js';
import { FIXES, fixes, withFlags } from './families.js';
import { without } from './shell-words.js';
import type { SourceTool, Wanted } from './tool.js';

export const BIOME: Wanted = { name: '@biomejs/biome', range: '2' };
export const BIOME_CONFIGS = ['biome.json', 'biome.jsonc'];

/** The rules that read other files are all off until the configuration has one of these keys. */
const CHOOSES_RULES = /"(?:extends|domains|rules|plugins)"/;

export const biome: SourceTool = {
  kind: 'source',
  name: 'biome',
  packageName: BIOME.name,
  commands: ['biome'],
  subcommands: /^(?:check|ci|format|lint)$/,
  config: { files: BIOME_CONFIGS, key: 'biome' },
  writing: ([command = 'check', ...options]) => [
    ...(/^(?:check|ci)$/.test(command) ? ['check', '--write', '--linter-enabled=false'] : [command, '--write']),
    ...without(without(options, FIXES), /^--(?:linter-enabled|error-on-warnings)/),
  ],
  reading: (options) => without(options, FIXES),
  isFixer: false,
  formatting: (options) => (options[0] !== 'lint' || fixes(options) ? options : undefined),
  onFiles: (options) => ({ options: withFlags(options, ['--no-errors-on-unmatched', '--files-ignore-unknown=true']) }),
  // The launcher is a Node script, which takes longer to start than Biome takes to finish.
  nativeFolder: ({ isMusl }) =>
    process.env.BIOME_BINARY ? undefined : `../cli-${process.platform}-${process.arch}${isMusl ? '-musl' : ''}`,
  traits(args, context) {
    const onlyFormats = args[0] === 'format' || args.includes('--linter-enabled=false');
    const configs = context.settings(BIOME_CONFIGS);
    const hasPlainRules =
      configs.length > 0 && !CHOOSES_RULES.test(configs.join()) && !/--(?:only|config-path)/.test(args.join());
    return { ...CHECKS_FILES, writesSources: fixes(args), judgesFilesAlone: onlyFormats || hasPlainRules };
  },
};
