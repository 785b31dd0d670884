import { posix } from 'node:path';
import { parseYaml } from '../../../runtime/config/parse-data.js';
import { isWithin, nameOf, parentOf } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { unlessBroken } from '../../../runtime/model/user-error.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { filesOfExtglob } from '../globs/from-extglob.js';
import { type FileSet, gatePaths, literalGlob } from '../globs/plain-globs.js';
import type { Entry } from '../own-check.js';
import { dataOf } from '../tolerant-data.js';
import { COMPUTED, FilesFunction, staticExport } from './static-config.js';

const SCRIPTS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];
const CONFIG_NAMES = [
  ...['package.json', 'package.yaml', '.lintstagedrc', '.nanostagedrc'],
  ...['json', 'yaml', 'yml', ...SCRIPTS].map((extension) => `.lintstagedrc.${extension}`),
  ...SCRIPTS.map((extension) => `lint-staged.config.${extension}`),
  ...['json', 'js', 'mjs', 'cjs'].flatMap((extension) => [`.nano-staged.${extension}`, `nano-staged.${extension}`]),
];

function readConfig(path: string, files: RepoFiles): unknown {
  if (nameOf(path).startsWith('package.')) {
    const manifest = dataOf(files, path);
    return valueAt(manifest, 'lint-staged') ?? valueAt(manifest, 'nano-staged');
  }
  const text = files.text(path) ?? '';
  return /\.[cm]?[jt]s$/.test(path) ? staticExport(path, text) : unlessBroken(() => parseYaml(path, text).data);
}

/** A glob with no slash matches in every folder. */
function filesOf(glob: string, dir: string): FileSet | undefined {
  const anyDepth = glob.includes('/') ? '' : '**/';
  const fromRoot = (plain: string): string => posix.join(literalGlob(dir), anyDepth + plain).replace('**/**/', '**/');
  const set = filesOfExtglob(glob);
  return set && { include: set.include.map(fromRoot), exclude: set.exclude.map(fromRoot) };
}

/** A function names the files itself, and any other command gets them at its end. Undefined for what is computed. */
function commandsOf(task: unknown): (string | undefined)[] {
  if (Array.isArray(task)) return task.flatMap(commandsOf);
  if (task instanceof FilesFunction)
    return [task.returns].flat().map((one) => (typeof one === 'string' ? one : undefined));
  return typeof task === 'string' ? (/^git add\s*$/.test(task) ? [] : [`${task.trim()} {files}`]) : [undefined];
}

function entriesOf(source: string, config: unknown, nestedDirs: string[]): Entry[] {
  const cwd = parentOf(source);
  const common = { source, trigger: 'hook', cwd, run: `lint-staged --config ${shellQuote(nameOf(source))}` } as const;
  const computed = 'only running this file would tell its commands';
  if (config === COMPUTED || config instanceof FilesFunction)
    return [{ ...common, name: 'lint-staged', obstacle: computed }];
  // Before version 9, the globs were under `linters`.
  const key = valueAt(config, 'linters') ? 'linters' : '';
  const others = [
    ...(key ? stringsAt(config, 'ignore') : []).flatMap((glob) => filesOf(glob, cwd)?.include ?? []),
    ...nestedDirs.map((dir) => `${literalGlob(dir)}/**/*`),
  ];
  return entriesAt(config, key).flatMap(([name, task]) => {
    const set = filesOf(name, cwd);
    const files = set && gatePaths({ ...set, exclude: [...set.exclude, ...others] });
    return (name === '$schema' ? [] : commandsOf(task)).map((run): Entry => {
      const obstacle = run === undefined ? computed : set ? undefined : `paths: cannot say "${name}"`;
      return { ...common, name, run: run ?? common.run, ...(files && { files }), ...(obstacle && { obstacle }) };
    });
  });
}

/** What lint-staged or nano-staged runs. A file belongs to the nearest settings above it, and to no others. */
export function lintStagedEntries(files: RepoFiles): Entry[] {
  const configs = new Map<string, [source: string, config: unknown]>();
  for (const path of CONFIG_NAMES.flatMap((name) => files.named(name))) {
    const config = configs.has(parentOf(path)) ? undefined : readConfig(path, files);
    if (config) configs.set(parentOf(path), [path, config]);
  }
  const dirs = [...configs.keys()];
  return [...configs].flatMap(([dir, [source, config]]) =>
    entriesOf(
      source,
      config,
      dirs.filter((other) => other !== dir && isWithin(other, dir)),
    ),
  );
}
