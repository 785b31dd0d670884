import { parse } from 'jsonc-parser';
import { entriesAt } from '../manifest-values.js';
import { type Code, capturesIn, imports, type Language, type Load } from './language.js';

// It starts at a rare character and looks back, which scans three times as fast.
const SPECIFIER =
  /["'`](?<=(?:\b(?:from|import|require|require\.resolve|meta\.resolve|mock|importActual|requireActual)|@(?:use|forward|config|plugin|reference))\s*(?:\(\s*)?.)([^"'`\n\t$]+)["'`]/g;
/** A module's own imports start their lines. */
const INDENTED_IMPORT = /^([ \t].*\bfrom\s*)["']([^"'`\s$.][^"'`\s$]*)["']/gm;
/** Settings name the packages and files that they load under these keys. */
const LOADING_KEY = /\b(?:extends|prettier|presets?|plugins|parser|types)["']?\s*:\s*(\[[^\]]*\]|["'][^"'\n]+["'])/g;
const QUOTED = /["']([^"'\s]+)["']/g;

const REFERENCES = /"references"\s*:\s*(\[[^\]]*)/g;
const PROJECT_FOLDER = /"(\.[^"]*?)(?:\/[^/"]*\.json)?"/g;
/** It is named with no slash and no extension, so nothing else marks it as a path. */
const TYPES_FOLDER = /"(?:include|typeRoots)"\s*:\s*\[[^\]]*?"(@?typ\w+)"/g;
const TOOL_KEYS = /^(?:prettier|eslintConfig|jest|ava|mocha|nyc|c8|babel|xo|stylelint|postcss|prisma)$/;
const ABOUT_KEYS =
  /^(?:description|keywords|homepage|repository|bugs|funding|license|author|contributors|maintainers)$/;
const LIFECYCLE = /^(?:(?:pre|post)?(?:install|prepare))$/;
const STEP_SCRIPT = /^(?:pre|post)?(?:format|fmt|lint|test|type-?check|check)/;
const FOR_PEOPLE =
  /^(?:pre|post)?(?:dev|start|serve|watch|preview|release|publish|deploy|docs?|storybook|clean|version|changeset|pack)(?:$|[:A-Z-])/;
/** These check a package by packing it, which runs its `prepack`. */
const PACKS = /^(?:--pack|publint)$/;
const SETTINGS_FLAG = /\s(?:-c|-r|--config|--require|--import|--loader|--ignore-path|--rulesdir)[ =]\S+/g;

/** Of another package's manifest, a step uses the tools' settings, and what its install runs. */
function manifestForOthers(text: string): string {
  const manifest: unknown = parse(text);
  const scripts = new Map(entriesAt(manifest, 'scripts').map(([name, script]) => [name, `${script}`]));
  const installRuns = new Set([...scripts.keys()].filter((name) => LIFECYCLE.test(name)));
  for (const name of installRuns) {
    for (const word of scripts.get(name)?.split(/\s+/) ?? []) if (scripts.has(word)) installRuns.add(word);
  }
  const used = [...scripts].map(([name, script]) =>
    installRuns.has(name) ? script : STEP_SCRIPT.test(name) && script.match(SETTINGS_FLAG),
  );
  return JSON.stringify([Object.fromEntries(entriesAt(manifest, '').filter(([key]) => TOOL_KEYS.test(key))), used]);
}

/** Less what it says about the package, and the scripts that are for people, unless another script calls them. */
function ownManifest(text: string): string {
  const manifest = Object.fromEntries(entriesAt(parse(text), '').filter(([key]) => !ABOUT_KEYS.test(key)));
  const scripts = entriesAt(manifest, 'scripts');
  const used = new Set(scripts.filter(([name]) => !FOR_PEOPLE.test(name)));
  for (const [, script] of used) {
    const words = `${script}`.split(/[\s"';&|]+/).map((word) => (PACKS.test(word) ? 'pack' : word));
    for (const entry of scripts) {
      if ([entry[0], entry[0].replace(/^(?:pre|post)/, '')].some((name) => words.includes(name))) used.add(entry);
    }
  }
  return JSON.stringify({ ...manifest, scripts: Object.fromEntries(used) });
}

function partRead(name: string, text: string, isOthers: boolean): string {
  if (name === 'package.json') return (isOthers ? manifestForOthers : ownManifest)(text);
  return name.endsWith('.mdx') ? text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '') : text;
}

function shellIn(name: string, text: string): string | undefined {
  const scripts = name === 'package.json' ? entriesAt(parse(text), 'scripts') : [];
  return scripts.flatMap(([key, script]) => (STEP_SCRIPT.test(key) || /build|gen/.test(key) ? script : [])).join('\n');
}

/** ESLint lets `extends` leave out the start of a package's name. */
function spellingsOf(name: string): string[] {
  return /^[\w-]+$|^@[\w-]+$/.test(name)
    ? [name, name.startsWith('@') ? `${name}/eslint-config` : `eslint-config-${name}`]
    : [name];
}

function namedInSettings(text: string): string[] {
  const loaded = capturesIn(text, LOADING_KEY).flatMap((value) => capturesIn(value, QUOTED));
  const projects = capturesIn(text, REFERENCES).flatMap((list) => capturesIn(list, PROJECT_FOLDER));
  return [...loaded.flatMap(spellingsOf), ...projects, ...capturesIn(text, TYPES_FOLDER).map((name) => `./${name}`)];
}

/** The packages that only code in template strings imports, as a lint rule's test cases do. */
function onlyQuoted(text: string, specifiers: string[]): Set<string> {
  const quoted = new Map<string, number>();
  let [position, isInside] = [0, false];
  for (const { index, 1: before = '', 2: name = '' } of text.includes('`') ? text.matchAll(INDENTED_IMPORT) : []) {
    const backticks = text.slice(position, index + before.length).match(/(?<!\\)`/g) ?? [];
    if (backticks.length % 2 === 1) isInside = !isInside;
    position = index + before.length;
    if (isInside) quoted.set(name, (quoted.get(name) ?? 0) + 1);
  }
  const uses = (name: string): number => specifiers.filter((one) => one === name).length;
  return new Set([...quoted].flatMap(([name, count]) => (count === uses(name) ? name : [])));
}

function loadsIn({ text, quoted, isSettings }: Code): Load[] {
  const found = [...capturesIn(quoted, SPECIFIER), ...(isSettings ? namedInSettings(text) : [])];
  const samples = onlyQuoted(text, found);
  const specifiers = found.filter((name) => !samples.has(name));
  const assets = text.includes('url(.') ? capturesIn(text, /url\((\.[^\s)]+)/g) : [];
  const inherits = isSettings && !/"(?:include|files)"/.test(text) && !text.includes('"rules"');
  const bases = inherits ? capturesIn(text, /"extends"\s*:\s*"(\.[^"]+)"/g) : [];
  return [
    ...imports([...specifiers, ...assets].map((specifier) => specifier.replace(/\?.*/, ''))),
    ...[...samples].map((text): Load => ({ kind: 'sample', text })),
    ...bases.map((text): Load => ({ kind: 'base', text })),
  ];
}

export const javascript: Language = {
  stacks: ['javascript', 'typescript'],
  files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|s?css|less)$|^(?:package|biome|[jt]sconfig.*)\.jsonc?$|^\.\w+rc/,
  loadsIn,
  partRead,
  shellIn,
  config:
    /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|bunfig\.toml|(?:[jt]sconfig.*|biome)\.jsonc?|browserslist|(?:eslint|prettier|oxlint|oxfmt|stylelint|xo|vite|vitest|jest|ava|nyc|babel|postcss|tailwind|tsdown|tsup)\.(?:config|workspace|preset)\.\w+|.*(?<!-env)\.d\.ts|\.(?:npm|yarn|nvm|babel|swc|eslint|oxlint|oxfmt|prettier|stylelint|postcss|browserslist|mocha|nyc|c8)(?:rc.*|ignore)|\.pnpmfile\.\w+|\.node-version)$/,
  configFolders: ['.config', '__mocks__', 'patches', '.yarn/patches', '.yarn/plugins', '.yarn/releases'],
  // Ambient types. A framework writes its own `*-env.d.ts`.
  loadedUnnamed: /(?<!-env)\.d\.ts$/,
  variables: [
    ...['NODE_ENV', 'NODE_OPTIONS', 'NODE_PATH', 'BABEL_ENV', 'BROWSERSLIST*', 'TS_NODE_*', 'TSX_TSCONFIG_PATH'],
    ...['ESLINT_USE_FLAT_CONFIG', 'BIOME_CONFIG_PATH', 'MOCHA_OPTIONS', 'BUN_OPTIONS', 'UPDATE_SNAPSHOT'],
  ],
};
