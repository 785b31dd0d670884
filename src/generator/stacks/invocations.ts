import { posix } from 'node:path';
import picomatch from 'picomatch';
import { scopeOfGlobs } from '../../runtime/config/gate-paths.js';
import { foldersAbove, inDir, isWithin, parentOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import { filterOf } from '../../runtime/model/scope.js';
import { pathsFrom } from '../../runtime/stacks/manifest-values.js';
import type { OwnCheck } from '../checks/own-check.js';
import { entryAt } from '../disk.js';
import { argumentsOf } from './app-checks.js';
import type { DetectionContext } from './detector.js';

const TAKES_A_VALUE =
  /^(?:-[ckmp]|--(?:[\w-]*(?:config|(?<!force-)exclude|ignore|file|path|dir)|project|deselect|skip|cov|source|package|module|tag))$/;
const TAKES_NO_VALUE =
  /^(?:-[qv]+|--(?:check|check-only|diff|fix|quiet|verbose|strict|no-[\w-]+|noinput|parallel|force-exclu\w+|count|statistics))$/;
const NAMES_SETTINGS = /^(?:-c|--[\w-]*(?:config|file|path|project))$/;

/** How a check calls one tool on one app. */
export interface Invocation {
  check: OwnCheck;
  /** Each option, with its value if it has one. Paths are relative to the app. */
  options: string[][];
  /** Files and folders, relative to the app. None where the tool is left to find its files. */
  targets: string[];
  /** It is a hook that is handed the files that a commit changes. */
  onlyChanged: boolean;
  /** False when it has an option that is not known until it runs. */
  isKnown: boolean;
  /** Whether it reaches this file of the app. */
  covers(path: string): boolean;
}

/** Reads the checks that hand a tool options and paths, for the app in `dir`. */
export class InvocationReader {
  private readonly known: Set<string>;

  constructor(
    private readonly dir: string,
    private readonly context: DetectionContext,
  ) {
    const paths = context.filesOf(dir);
    this.known = new Set([
      ROOT,
      ...paths,
      ...[...new Set(paths.map(parentOf))].flatMap((at) => [at, ...foldersAbove(at)]),
    ]);
  }

  /** What a word names in the app. A folder around the app is all of it. */
  private inApp(cwd: string, word: string): string[] {
    const [path] = pathsFrom(cwd, [word]);
    if (path === undefined) return [];
    if (word.includes('*')) {
      const matches = picomatch(path);
      return [...this.known].filter((known) => matches(posix.join(this.dir, known)));
    }
    if (isWithin(this.dir, path)) return [ROOT];
    return isWithin(path, this.dir) ? [relativeTo(this.dir, path)].filter((inner) => this.known.has(inner)) : [];
  }

  private exists(cwd: string, word: string): boolean {
    return pathsFrom(cwd, [word]).some((path) => entryAt(this.context.root, path) !== undefined);
  }

  /** An option's value as the app's folder sees it. */
  private rebased(cwd: string, name: string, value: string): string {
    if (cwd === this.dir || !TAKES_A_VALUE.test(name) || /^-[kmp]$/.test(name)) return value;
    const path = posix.join(cwd, value);
    const isPath = NAMES_SETTINGS.test(name) ? this.context.files.has(path) : isWithin(path, this.dir);
    return isPath && this.exists(cwd, value) ? posix.relative(`/${this.dir}`, `/${path}`) || ROOT : value;
  }

  /** Undefined when the check runs something else, or names only paths elsewhere. */
  read(check: OwnCheck, call: string, words = argumentsOf(check, call)): Invocation | undefined {
    if (!words) return;
    const { cwd } = check;
    const options: string[][] = [];
    const named: string[][] = [];
    for (const [index, word] of words.entries()) {
      const open = /^--?[^=-][^=]*$/.test(words[index - 1] ?? '') ? options.at(-1) : undefined;
      const [name = ''] = open ?? [];
      const isPath = word === '{files}' || word.includes('*') || this.exists(cwd, word);
      if (word === '--') continue;
      if (word.startsWith('-'))
        options.push([word.replace(/^(.+?)=(.+)/, (_, key, value) => `${key}=${this.rebased(cwd, key, value)}`)]);
      else if (open && (TAKES_A_VALUE.test(name) || !(isPath || TAKES_NO_VALUE.test(name))))
        open.push(this.rebased(cwd, name, word));
      else named.push(this.inApp(cwd, /[${]/.test(word) ? ROOT : word));
    }
    const isInside = cwd !== this.dir && isWithin(cwd, this.dir);
    const targets = named.length > 0 || !isInside ? named.flat() : this.inApp(cwd, ROOT);
    if (targets.length === 0 && (named.length > 0 || isInside)) return;
    const known = options.filter((option) => !option.join().includes('$'));
    const onlyChanged = check.args.includes('{files}');
    const scope = onlyChanged && check.files && scopeOfGlobs(ROOT, check.files);
    const isAmongFiles = (scope && filterOf(scope)) || (() => true);
    return {
      check,
      options: known,
      targets,
      onlyChanged,
      isKnown: known.length === options.length,
      covers: (path) =>
        (targets.length === 0 || targets.some((target) => isWithin(path, target))) &&
        isAmongFiles(inDir(this.dir, path)),
    };
  }
}
