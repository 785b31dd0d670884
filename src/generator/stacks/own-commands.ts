import fastGlob from 'fast-glob';
import { foldersAbove, inDir, isWithin } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import { entriesAt, pathsFrom, stringsAt, valueAt } from '../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import type { DetectionContext } from './detector.js';

const TASK_FILES = ['Makefile', 'justfile', 'Justfile', 'Taskfile.yml', 'tox.ini', '.pre-commit-config.yaml'];
const SCRIPT_GLOBS = ['{script,scripts,ci}/{check,ci,fmt,format,lint,test,tests,typecheck}{,.sh}'];
const CI_GLOBS = ['.github/workflows/*.{yml,yaml}', '.gitlab-ci.yml', '.circleci/config.yml'];
const TASK_TABLES = ['tool.poe.tasks', 'tool.pdm.scripts', 'tool.taskipy.tasks', 'tool.hatch.envs'];

/** A command from the repo's own tasks, scripts or CI. */
export interface OwnCommand {
  /** The file that it is in. */
  source: string;
  /** The folder that it runs in, as far as we can tell. */
  cwd: string;
  words: string[];
}

function stringsUnder(value: unknown, key = ''): string[] {
  if (typeof value === 'string') return /dependencies|help|description|^name$/.test(key) ? [] : [value];
  return entriesAt(value, '').flatMap(([name, inner]) => stringsUnder(inner, Array.isArray(value) ? key : name));
}

/** A folder that is named by a variable could be any, so it is taken for the one around it. */
function enter(cwd: string, folder: string | undefined): string {
  return (folder && !folder.includes('$') && pathsFrom(cwd, [folder])[0]) || cwd;
}

/** The commands in a text, with the variables that it sets itself filled in. */
function commandsIn(text: string, source: string, folder: string): OwnCommand[] {
  const assignments = text.matchAll(/^(?:export )?(\w+) *[:?]?= *["']?([^"'\n]*)/gm);
  const variables = new Map([['PWD', '.'], ...[...assignments].map(([, name, value]) => [name, value] as const)]);
  const filled = text
    .replace(/\$\{\{.*?\}\}/g, '$unknown')
    .replace(/\$[({]?(\w+)[)}]?/g, (whole, name) => variables.get(name) ?? whole)
    .replaceAll('\\\n', ' ')
    .replace(/(^|\s)#.*/gm, '');
  return filled.split('\n').flatMap((line) => {
    const cwd = enter(folder, /\bcd +([^\s;&]+) *(?:&&|;)/.exec(line)?.[1]);
    return line.split(/&&|[|;]|\s\d?>/).map((command) => {
      const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
      return { source, cwd, words: words.map((word) => word.replace(/^@|"([^"]*)"|'([^']*)'/g, '$1$2')) };
    });
  });
}

function workflowCommands(source: string, cwd: string, files: RepoFiles): OwnCommand[] {
  let workflow: unknown;
  try {
    workflow = files.data(source);
  } catch (error) {
    // GitHub does not run a workflow that it cannot parse.
    if (!(error instanceof UserError)) throw error;
  }
  return entriesAt(workflow, 'jobs').flatMap(([, job]) =>
    entriesAt(job, 'steps').flatMap(([, step]) => {
      const levels = [step, valueAt(job, 'defaults.run'), valueAt(workflow, 'defaults.run')];
      const [folder] = levels.flatMap((level) => stringsAt(level, 'working-directory'));
      return commandsIn(stringsUnder(step).join('\n'), source, enter(cwd, folder));
    }),
  );
}

function readCommands(cwd: string, { root, files }: DetectionContext): OwnCommand[] {
  const matching = fastGlob.sync([...SCRIPT_GLOBS, ...CI_GLOBS], { cwd: `${root}/${cwd}`, suppressErrors: true });
  const pyproject = inDir(cwd, 'pyproject.toml');
  const tasks = TASK_TABLES.flatMap((key) => stringsUnder(valueAt(files.data(pyproject), key)));
  const inFile = (name: string): OwnCommand[] =>
    name.startsWith('.github/')
      ? workflowCommands(inDir(cwd, name), cwd, files)
      : commandsIn(files.text(inDir(cwd, name)) ?? '', inDir(cwd, name), cwd);
  return [...commandsIn(tasks.join('\n'), pyproject, cwd), ...[...TASK_FILES, ...matching.sort()].flatMap(inFile)];
}

const commandsRead = new WeakMap<DetectionContext, Map<string, OwnCommand[]>>();

/** The commands that run in the app's folder or above it, from the nearest files first. */
export function ownCommands(dir: string, context: DetectionContext): OwnCommand[] {
  const known = commandsRead.get(context) ?? new Map<string, OwnCommand[]>();
  commandsRead.set(context, known);
  return [dir, ...foldersAbove(dir)].flatMap((folder) => {
    const commands = known.get(folder) ?? readCommands(folder, context);
    known.set(folder, commands);
    return commands.filter(({ cwd, words }) => words.length > 0 && isWithin(dir, cwd));
  });
}
