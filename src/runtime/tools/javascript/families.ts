// What several descriptors have in common.
import { BUILDS, CHECKS_APP, type ToolTraits } from '../tool.js';
import { without } from './shell-words.js';
import type { BuildTool, SourceTool, TestRun, ToolContext } from './tool.js';

export const CODE_EXTENSIONS = ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts'];
export const FIXES = /^--(?:fix(?:-suggestions|-dangerously)?|write|unsafe|apply(?:-unsafe)?)$/;

/** The names of a configuration file that is code. */
export function scriptConfigs(stem: string): string[] {
  return ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `${stem}.${extension}`);
}

export function rcFiles(stem: string): string[] {
  return [stem, ...['json', 'json5', 'yaml', 'yml', 'toml'].map((end) => `${stem}.${end}`), ...scriptConfigs(stem)];
}

export function fixes(options: string[]): boolean {
  return options.some((option) => FIXES.test(option));
}

/** `options`, and each of `flags` that they do not set already. */
export function withFlags(options: string[], flags: string[]): string[] {
  const nameOf = (flag: string): string => flag.replace(/=.*/, '');
  return [...options, ...flags.filter((flag) => !options.some((given) => nameOf(given) === nameOf(flag)))];
}

/** A linter whose rules may read other files, through imports or types. */
export function lints(args: string[], writes: string[]): ToolTraits {
  return { ...CHECKS_APP, takesPaths: true, writesSources: fixes(args), writes };
}

/** A linter that rewrites files under `--fix`. */
export const FIXER: Pick<SourceTool, 'kind' | 'writing' | 'reading' | 'isFixer'> = {
  kind: 'source',
  writing: (options) => [...without(options, FIXES), '--fix'],
  reading: (options) => without(options, FIXES),
  isFixer: true,
};

/** Its configuration is code and may send the output anywhere, so its traits list no writes. */
export function bundler(commands: [string, ...string[]], outputs: string[]): BuildTool {
  return { kind: 'build', name: commands[0].replace(/ .*/, ''), commands, outputs, traits: () => BUILDS };
}

/** Unlike a framework, it goes by its entry points and finds no pages by convention. */
export function libraryBundler(commands: [string, ...string[]], outputs: string[]): BuildTool {
  return { ...bundler(commands, outputs), traits: () => ({ ...BUILDS, neverReads: 'prose' }) };
}

/** The text of the files in which a test runner may find its settings. */
export function runnerSettings(context: ToolContext, files: string[]): string {
  return context.settings([...files, 'package.json']).join('\n');
}

/** A part of the suite cannot meet the app's thresholds, and our measuring must not switch on any that lie unused. */
export function dropsThresholds({ isWhole, report }: TestRun, measuresItself: boolean, settings: string): boolean {
  if (!isWhole) return measuresItself || report !== undefined;
  return report !== undefined && !measuresItself && /thresholds?\b/i.test(settings);
}
