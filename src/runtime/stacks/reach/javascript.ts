import { capturesIn, imports, type Language, type Load } from './language.js';

// It starts at a rare character and looks back, which scans three times as fast.
const SPECIFIER =
  /["'`](?<=(?:\b(?:from|import|require|require\.resolve|meta\.resolve|mock|importActual|requireActual)|@(?:use|forward|config|plugin|reference))\s*(?:\(\s*)?.)([^"'`\s$]+)["'`]/g;
/** Settings name the packages and files that they load under these keys. */
const LOADING_KEY = /\b(?:extends|prettier|presets?|plugins|parser|types)["']?\s*:\s*(\[[^\]]*\]|["'][^"'\n]+["'])/g;
const QUOTED = /["']([^"'\s]+)["']/g;

/** ESLint lets `extends` leave out the start of a package's name. */
function spellingsOf(name: string): string[] {
  return /^[\w-]+$|^@[\w-]+$/.test(name)
    ? [name, name.startsWith('@') ? `${name}/eslint-config` : `eslint-config-${name}`]
    : [name];
}

function loadsIn(text: string): Load[] {
  const inSettings = capturesIn(text, LOADING_KEY).flatMap((value) => capturesIn(value, QUOTED));
  // A folder of types is named with no slash and no extension, so nothing else marks it as a path.
  const types = capturesIn(text, /"(?:include|typeRoots)"\s*:\s*\[[^\]]*?"(@?typ\w+)"/g).map((name) => `./${name}`);
  const specifiers = [...types, ...capturesIn(text, SPECIFIER), ...inSettings.flatMap(spellingsOf)];
  return imports(specifiers.map((specifier) => specifier.replace(/\?.*/, '')));
}

export const javascript: Language = {
  stacks: ['javascript', 'typescript'],
  files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|s?css|less)$|^(?:package|biome|[jt]sconfig.*)\.jsonc?$|^\.\w+rc/,
  loadsIn,
  config:
    /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|bunfig\.toml|(?:[jt]sconfig.*|biome)\.jsonc?|browserslist|.*\.(?:config|setup|workspace|preset)\.\w+|.*\.d\.ts|\.(?:npm|yarn|nvm|babel|swc|eslint|oxlint|oxfmt|prettier|stylelint|postcss|browserslist|mocha|nyc|c8)(?:rc.*|ignore)|\.pnpmfile\.\w+|\.node-version)$/,
  configFolders: ['.config', '__mocks__', 'patches', '.yarn/patches', '.yarn/plugins', '.yarn/releases'],
  variables: [
    ...['NODE_ENV', 'NODE_OPTIONS', 'NODE_PATH', 'BABEL_ENV', 'BROWSERSLIST*', 'TS_NODE_*', 'TSX_TSCONFIG_PATH'],
    ...['ESLINT_USE_FLAT_CONFIG', 'BIOME_CONFIG_PATH', 'MOCHA_OPTIONS', 'BUN_OPTIONS', 'UPDATE_SNAPSHOT'],
  ],
};
