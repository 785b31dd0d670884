import { authorship } from '../model/marker.js';
import { nameOf } from '../model/paths.js';
import { LANGUAGES } from '../stacks/reach/index.js';
import type { Load } from '../stacks/reach/language.js';
import { type NamedPath, pathsInStrings, pathsInWords } from './named-paths.js';
import { programsInCode, programsInShell } from './named-programs.js';
import { variablesInCode, variablesInWords } from './named-variables.js';
import { quotedLines } from './quoted-lines.js';
import { withoutAliases, withoutTables } from './tables.js';

/** Something that a file's text names. A path that is `read` is given a second time under that kind. An alias's text is its key and its target, with a tab between them. */
export interface Mention {
  kind: Load['kind'] | NamedPath['kind'] | 'read' | 'variable' | 'program' | 'alias' | 'constant' | 'word';
  text: string;
}

/** Prose, media, locks, and what only git, an editor, CI, Docker or another task runner reads. */
const NOT_SCANNED =
  /\.(?:md|markdown|rst|txt|adoc|csv|tsv|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|t?gz|wasm|map|snap|lockb?|sum|log|patch|diff|min\.\w+)$|(?:^|\/)(?:\.\w*ignore|\.git\w+|\.editorconfig|\.pre-commit-\w+\.yaml|\.?lefthook\.\w+|(?:turbo|nx|renovate|knip)\.json.?|mkdocs\.yml|CODEOWNERS|LICEN[CS]E|go\.work|snuff\.\w+|pnpm-(?:lock|workspace)\.yaml|package-lock\.json|npm-shrinkwrap\.json|Dockerfile[^/]*|(?:docker-)?compose[^/]*\.ya?ml)$|^\.(?:github|changeset|vscode|devcontainer)\//;
const DATA = /\.(?:json[c5]?|txt|ya?ml|toml|ini|cfg|conf|mod|xml|plist|pbxproj|xcconfig)$|^\.[^.]+$|^\.env/;
const DATA_AS_TEXT = /(?:requirements|constraints)[^.]*\.txt$/;
const SHELL = /\.(?:(?:ba|z)?sh|mk|bats)$|^[^.]+$/;
const SETTINGS_CODE = /(?:^|\.)(?:config|workspace|preset)\.|^\.\w+rc\./;
/** Settings and scripts, in which any word may name a plugin or a program that some package provides. */
const NAMES_PACKAGES = /^\.\w+rc$|^[jt]sconfig|^package\.json$|\.(?:toml|ini|cfg|sh)$/;
const PACKAGE_WORD = /(?<![\w@-])(?:@[a-z][\w.-]*\/?|[a-z])[a-z\d_-]*(?!\w)/g;
/** A larger file of data is a data set. There, as among secrets, only a path that climbs is taken for one. */
const LARGEST_SETTINGS_BYTES = 32_768;

/** It is resolved by JavaScript's rules: as a relative path, an alias or a package. */
export function isSpecifier({ kind }: Mention): boolean {
  return kind === 'import' || kind === 'sample';
}

export function isScanned(path: string): boolean {
  return !NOT_SCANNED.test(path) || DATA_AS_TEXT.test(path);
}

export function isData(path: string): boolean {
  return DATA.test(nameOf(path));
}

/** It tells a tool what to do, so the folders in it are where the tool looks, and not what an app loads. */
export function isSettings(path: string): boolean {
  return isData(path) || SETTINGS_CODE.test(nameOf(path));
}

/** The same for two files that would give the same mentions if they held the same text. */
export function syntaxOf(path: string): string {
  const name = nameOf(path);
  const style = DATA.test(name) ? 'd' : SHELL.test(name) ? 's' : SETTINGS_CODE.test(name) ? 't' : 'c';
  return style + (NAMES_PACKAGES.test(name) ? 'n' : '') + LANGUAGES.findIndex(({ files }) => files.test(name));
}

/** A script with no extension is in the language of its first line. */
function nameByShebang(name: string, text: string): string {
  const [, program] = /^#!.*\b(node|bun|python|ruby)/.exec(text.slice(0, 80)) ?? [];
  return program ? `script.${{ python: 'py', ruby: 'rb' }[program] ?? 'js'}` : name;
}

/** The paths, imports, aliases and variables that a file names. Of settings that are `isOthers`, a step reads only a part. */
export function mentionsIn(path: string, whole: string, isOthers: boolean): Mention[] {
  if (whole.slice(0, 1024).includes('\0') || (whole[0] === '#' && authorship(whole) === 'ours')) return [];
  const name = nameByShebang(nameOf(path), whole);
  const language = LANGUAGES.find(({ files }) => files.test(name));
  const isWords = DATA.test(name) || (SHELL.test(name) && !language);
  const read = language?.partRead?.(name, whole, isOthers) ?? whole;
  if (name.startsWith('.env') || (DATA.test(name) && read.length > LARGEST_SETTINGS_BYTES))
    return pathsInWords(`${read.match(/\.\.\/\S+/g)}`);
  const { rest: text, aliases } = isSettings(name) ? withoutTables(read, isOthers) : withoutAliases(read);
  const quoted = quotedLines(text);
  const loads = language?.loadsIn({ text, quoted, isSettings: isSettings(name) }) ?? [];
  const shell = isWords && !DATA.test(name) ? text : language?.shellIn?.(name, text);
  const programs = shell ? programsInShell(shell) : programsInCode(quoted);
  const loaded = new Set(loads.map((load) => load.text));
  const paths = (isWords ? pathsInWords(text) : pathsInStrings(quoted)).filter((named) => !loaded.has(named.text));
  const mentions: Mention[] = [...loads, ...paths];
  for (const path of paths) if (path.isRead) mentions.push({ kind: 'read', text: path.text });
  for (const name of isWords ? variablesInWords(text) : variablesInCode(text, quoted))
    mentions.push({ kind: 'variable', text: name });
  for (const name of programs) mentions.push({ kind: 'program', text: name });
  for (const name of language?.constantsIn?.(text) ?? []) mentions.push({ kind: 'constant', text: name });
  if (NAMES_PACKAGES.test(name) || SETTINGS_CODE.test(name) || (isWords && text.startsWith('#!')))
    for (const word of text.match(PACKAGE_WORD) ?? []) mentions.push({ kind: 'word', text: word });
  for (const { key, target } of aliases) mentions.push({ kind: 'alias', text: `${key}\t${target}` });
  return mentions;
}
