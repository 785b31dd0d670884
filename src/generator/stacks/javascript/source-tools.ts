import { STATE_DIR } from '../../../runtime/model/layout.js';
import { inDir, ROOT } from '../../../runtime/model/paths.js';
import { dependenciesIn, manifestIn } from '../../../runtime/stacks/javascript-workspace.js';
import { CODE_PATTERNS, folderPattern, onFiles, scopeOf } from './file-patterns.js';
import { declaredIn, foldersInReach, type Package, type PackageApp } from './package.js';
import { unquote } from './shell-words.js';
import { type Exclusion, leavingOut, mayHoldOthers, spell } from './step.js';
import { type SourceTool, type ToolCall, without } from './tool-call.js';

type Call = ToolCall<SourceTool>;

interface Usage {
  /** Its options in the form that rewrites files, or that only reads them. */
  writing(options: string[]): string[];
  reading(options: string[]): string[];
  /** Make it pass over files that it does not handle or is told to ignore. Without them it is only given code. */
  lenient?: string[];
  exclusion?: Exclusion;
}

const FIXES = /^--(?:fix(?:-suggestions|-dangerously)?|write|unsafe|apply(?:-unsafe)?)$/;
const PRETTIER_MODES = /^(?:--(?:check|write|list-different)|-[cwl]+)$/;

const fixer: Usage = {
  writing: (options) => [...without(options, FIXES), '--fix'],
  reading: (options) => without(options, FIXES),
};

const USAGE: Record<SourceTool, Usage> = {
  prettier: {
    writing: (options) => ['--write', ...without(options, PRETTIER_MODES)],
    reading: (options) => ['--check', ...without(options, PRETTIER_MODES)],
    lenient: ['--ignore-unknown', '--no-error-on-unmatched-pattern'],
    exclusion: ['!', '/**'],
  },
  biome: {
    writing: ([command = 'check', ...options]) => [
      ...(/^(?:check|ci)$/.test(command) ? ['check', '--write', '--linter-enabled=false'] : [command, '--write']),
      ...without(without(options, FIXES), /^--(?:linter-enabled|error-on-warnings)/),
    ],
    reading: fixer.reading,
    lenient: ['--no-errors-on-unmatched', '--files-ignore-unknown=true'],
  },
  eslint: {
    writing: fixer.writing,
    // `--fix-type` is an error without `--fix`.
    reading: (options) =>
      fixer.reading(options).filter((word, at, all) => !word.startsWith('--fix-type') && all[at - 1] !== '--fix-type'),
    lenient: ['--no-warn-ignored', '--no-error-on-unmatched-pattern'],
    exclusion: ['--ignore-pattern=', '/**'],
  },
  oxlint: { ...fixer, exclusion: ['--ignore-pattern=', '/**'] },
  xo: { ...fixer, exclusion: ['--ignore=', '/**'] },
  standard: { ...fixer, exclusion: ['--ignore=', '/**'] },
};

const CONFIG_EXTENSIONS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];
const FLAT_ESLINT = CONFIG_EXTENSIONS.map((extension) => `eslint.config.${extension}`);
const rcFiles = (name: string): string[] =>
  ['', ...['json', 'json5', 'yaml', 'yml', 'toml', ...CONFIG_EXTENSIONS].map((end) => `.${end}`)].map(
    (end) => name + end,
  );

export const BIOME_CONFIGS = ['biome.json', 'biome.jsonc'];
const CONFIGS = {
  biome: { files: BIOME_CONFIGS, key: 'biome' },
  prettier: { files: [...rcFiles('.prettierrc'), ...rcFiles('prettier.config')], key: 'prettier' },
  eslint: { files: [...FLAT_ESLINT, ...rcFiles('.eslintrc')], key: 'eslintConfig' },
};

/** Settings in a folder above an app that are code, and so may import more. */
export const SHARED_CONFIGS = [...FLAT_ESLINT, ...CONFIGS.prettier.files, 'vitest.config.ts', 'jest.config.js'];

export function isConfiguredIn(dir: string, tool: keyof typeof CONFIGS, { files }: Package): boolean {
  return CONFIGS[tool].files.some((name) => files.has(inDir(dir, name))) || CONFIGS[tool].key in manifestIn(dir, files);
}

export function inForm(form: 'writing' | 'reading', call: Call): Call {
  return { ...call, options: USAGE[call.tool][form](call.options) };
}

export function writes({ options }: Call): boolean {
  return options.some((option) => FIXES.test(option) || option === '-w');
}

/** ESLint with an `.eslintrc` parses whatever it is handed, and warns about each ignored file. */
function isLegacyEslint({ tool }: Call, pkg: Package): boolean {
  if (tool !== 'eslint') return false;
  const dir = declaredIn(pkg, 'eslint');
  const isOld = dir !== undefined && /^[~^]?[1-7]\./.test(String(dependenciesIn(dir, pkg.files).eslint));
  return isOld || !foldersInReach(pkg).some((at) => FLAT_ESLINT.some((name) => pkg.files.has(inDir(at, name))));
}

/** The lines of sh that run a formatter or linter on the whole app, and on given paths. */
export function sourceLines(call: Call, pkg: Package, app: PackageApp): { whole: string; paths: string } {
  const { exclusion } = USAGE[call.tool];
  const isLegacy = isLegacyEslint(call, pkg);
  const lenient = isLegacy ? undefined : USAGE[call.tool].lenient;
  const flag = (option: string): string => option.replace(/=.*/, '');
  const added = (lenient ?? []).filter((option) => !call.options.some((given) => flag(given) === flag(option)));
  const options = isLegacy
    ? call.options.filter((word, at, all) => !word.startsWith('--max-warnings') && all[at - 1] !== '--max-warnings')
    : [...call.options, ...added];
  const forPaths = spell([...call.head, ...options], pkg);

  const scope = scopeOf(call.operands);
  const isEverything = scope.keep.includes('*') && scope.skip.length === 0;
  const isOwn = pkg.dir === app.dir;
  const extensions = lenient ? ['*'] : codePatterns(call, isLegacy, app);
  const keep = scope.keep.flatMap((pattern) =>
    pattern.endsWith('*') ? extensions.map((extension) => pattern.slice(0, -1) + extension) : [pattern],
  );
  const nested = app.nested.map((folder) => folderPattern(isOwn ? folder : inDir(app.dir, folder)));
  const listed = onFiles({ keep, skip: [...scope.skip, ...nested] }, forPaths);
  if (!isOwn) return { whole: listed, paths: listed };

  const reachesOthers = mayHoldOthers(app) && (call.operands.length === 0 || call.operands.some(spansTheApp));
  if (reachesOthers && !exclusion && scope.isExact) return { whole: listed, paths: listed };
  const others = app.dir === ROOT ? [...app.nested, STATE_DIR] : app.nested;
  const { args, wrapper } = leavingOut({ dir: app.dir, nested: others }, reachesOthers ? exclusion : undefined);
  if (isEverything && lenient) {
    const line = [wrapper + forPaths, '"${@:-.}"', ...args].join(' ');
    return { whole: line, paths: line };
  }
  const whole = wrapper + spell([...call.head, ...call.options, ...call.operands, ...args], pkg);
  return { whole, paths: scope.isExact ? listed : whole };
}

function spansTheApp(operand: string): boolean {
  return /^(?:\.\/?$|(?:\.\/)?\*\*)/.test(unquote(operand));
}

function codePatterns({ options, tool }: Call, isLegacy: boolean, app: PackageApp): string[] {
  const given = [
    ...options
      .map(unquote)
      .join(' ')
      .matchAll(/--ext[ =]([\w.,]+)/g),
  ].flatMap(([, list]) => list?.split(','));
  if (given.length > 0) return given.map((extension) => `*.${extension?.replace(/^\./, '')}`);
  const isOnlyJavaScript = tool === 'standard' || (isLegacy && app.language === 'javascript');
  return isOnlyJavaScript ? ['*.js', '*.[cm]js', '*.jsx'] : CODE_PATTERNS;
}
