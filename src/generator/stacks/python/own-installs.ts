import { posix } from 'node:path';
import { isWithin, nameOf } from '../../../runtime/model/paths.js';
import { membersOf, packageName } from '../../../runtime/stacks/python-workspace.js';
import type { OwnCheck, OwnCommand } from '../../checks/own-check.js';
import { ownChecks, ownCommands } from '../../checks/own-checks.js';
import { readTox } from '../../checks/tasks/tox.js';
import type { DetectionContext } from '../detector.js';
import { InvocationReader } from '../invocations.js';

const INSTALLER = /^(?:pip[\d.]*|uv|poetry|pdm)$/;
const TAKES_A_VALUE =
  /^(?:-[rceEGifptC]|--(?:requirements?|constraints?|editable|extras?|group|with|python|(?:extra-)?index-url|find-links|(?:no|only)-binary|upgrade-strategy|target|resolution|timeout|retries|progress-bar|cache-dir|config-settings?))$/;
/** What starts the checks, or ships their results. The steps do without. */
const NOT_FOR_CHECKS =
  /^(?:pip|wheel|build|twine|uv|poetry.*|pdm|hatch|pipx|pipenv|virtualenv|tox.*|nox|pre-commit.*|codecov.*|coveralls)$/;
/** A list or a tox environment for some other job than checking with today's packages. */
const ASIDE = /(?:^|[^a-z])(?:docs?|min(?:imum|imal)?|oldest|lowest|nightly|main|win\w*|py2\d*|pypy\d*)(?:[^a-z]|$)/;

/** What the repo installs before it runs its checks. Paths are from the folder of the environment. */
interface OwnInstalls {
  lists: string[];
  extras: string[];
  groups: string[];
  packages: string[];
  /** Such as `--all-extras`. */
  flags: string[];
}

type Add = (words: string[], cwd: string) => void;

/** The words after `install` or `sync`, in a command that fills an environment. */
function installArguments({ words }: OwnCommand): string[] | undefined {
  const at = words.findIndex((word) => word === 'install' || word === 'sync');
  return INSTALLER.test(nameOf(words[at - 1] ?? '')) ? words.slice(at + 1) : undefined;
}

/** The options by which `uv run` installs before it runs a check. */
function launchArguments({ words, args }: OwnCheck): string[] {
  const launch = words[0] === 'uv' ? words.slice(0, words.length - args.length) : [];
  return launch.flatMap((word, index) => {
    const [name = '', value = launch[index + 1] ?? ''] = word.split(/=(.*)/);
    if (name === '--with') return value;
    return /^--(?:extra|group)$/.test(name) ? [name, value] : /^--all-(?:extras|groups)$/.test(word) ? word : [];
  });
}

/** What the tox environments that run the checks install. */
function addTox(checks: OwnCheck[], { files }: DetectionContext, add: Add): void {
  const calls = checks.flatMap(({ via }) => via.filter(({ runner, name }) => runner === 'tox' && !ASIDE.test(name)));
  for (const { dir, name } of calls) {
    const tox = readTox(dir, files);
    const values = (key: string): string[] =>
      (tox?.setting(name, key) ?? []).map((line) =>
        line.replace(/^'|'$|\s+#.*/g, '').replace(/\{tox_?(?:inidir|root)\}/, '.'),
      );
    for (const line of values('deps')) add(line.startsWith('-') ? line.split(/ +/) : [line], dir);
    add(
      values('extras').flatMap((names) => ['--extra', names]),
      dir,
    );
    add(
      values('dependency_groups').flatMap((names) => ['--group', names]),
      dir,
    );
  }
}

/** Of entries with the same key, the last, which in a matrix is the newest. */
function lastOfEach(entries: string[], keyOf: (entry: string) => string): string[] {
  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()];
}

/** One environment serves all the members of a workspace, so this is for all their checks. */
export function ownInstalls(root: string, context: DetectionContext): OwnInstalls {
  const { files } = context;
  const dirs = [root, ...membersOf(root, files)];
  const checks = dirs.flatMap((dir) => {
    const reader = new InvocationReader(dir, context);
    return ownChecks(dir, context).filter((check) =>
      isWithin(check.cwd, root)
        ? check.language === 'python' || check.language === 'any'
        : check.language === 'python' && reader.read(check, check.tool),
    );
  });
  const found: OwnInstalls = { lists: [], extras: [], groups: [], packages: [], flags: [] };
  const add: Add = (words, cwd) => {
    const queue = words.flatMap((word) => /^(-r)(.+)|^(--[\w-]+)=(.*)/.exec(word)?.slice(1).filter(Boolean) ?? word);
    while (queue.length > 0) {
      const option = TAKES_A_VALUE.test(queue[0] ?? '') ? (queue.shift() ?? '') : '';
      const word = queue.shift() ?? '';
      const [, path = '', extras = ''] = /^([^[]*)(?:\[(.*)\])?/.exec(word) ?? [];
      const names = (text: string): string[] => text.match(/[^\s,]+/g) ?? [];
      const fromRoot = posix.join(cwd, path, '.');
      if (/[${`]/.test(word)) continue;
      if (/^(?:-r|--requirement)/.test(option)) {
        if (files.has(fromRoot) && !ASIDE.test(word)) found.lists.push(posix.relative(`/${root}`, `/${fromRoot}`));
      } else if (/^(?:-e|--editable|)$/.test(option) && /^\.|\//.test(path)) {
        if (dirs.includes(fromRoot)) found.extras.push(...names(extras));
      } else if (option === '') {
        if (word.startsWith('-')) found.flags.push(word);
        else if (!/\.(?:whl|gz)$|\*$/.test(path) && !NOT_FOR_CHECKS.test(packageName(word))) found.packages.push(word);
      } else if (/^(?:-E|--extra)s?$/.test(option)) found.extras.push(...names(word));
      else if (/^(?:-G|--group|--with)$/.test(option)) found.groups.push(...names(word));
    }
  };
  const isOfJob = (command: OwnCommand): boolean =>
    checks.some(
      ({ source, name, trigger }) => source === command.source && (trigger === 'task' || name === command.name),
    );
  const isAbout = ({ cwd }: OwnCommand): boolean => isWithin(root, cwd) || dirs.includes(cwd);
  for (const command of new Set(dirs.flatMap((dir) => ownCommands(dir, context)))) {
    if (isOfJob(command) && isAbout(command)) add(installArguments(command) ?? [], command.cwd);
  }
  for (const check of checks) add(launchArguments(check), check.cwd);
  addTox(checks, context, add);
  return {
    ...found,
    lists: lastOfEach(found.lists, (path) => path.replace(/[\d.]+/g, '')),
    packages: lastOfEach(found.packages, packageName),
  };
}
