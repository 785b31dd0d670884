import { inDir } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { TaskCall } from '../own-check.js';
import { commandText, UNKNOWN } from '../shell-words.js';
import { dataOf } from '../tolerant-data.js';
import type { Runner } from './task.js';

/** A runner whose tasks are a table in a data file. */
interface TaskTable {
  runner: TaskCall['runner'];
  /** How a task is called, less its name. The first is the usual way. */
  calls: string[];
  sources: string[];
  key: string;
  /** `calling` gives the command for another of its tasks, or else the text as it is. */
  bodies(task: unknown, calling: (text: string) => string): string[];
}

const listOf = (value: unknown): unknown[] => [value ?? []].flat();

function pythonTask(task: unknown, calling: (text: string) => string): string[] {
  if (typeof task === 'string') return [calling(task.replace(/\{args(?::([^}]*))?\}/, '$1'))];
  const parts = Array.isArray(task)
    ? task
    : ['sequence', 'composite', 'ref', 'shell'].flatMap((key) => listOf(valueAt(task, key)));
  const command = stringsAt(task, 'cmd').join(' ').replaceAll('\n', ' ');
  if (!command && parts.length === 0) return [UNKNOWN];
  return [...stringsAt(task, 'deps'), ...parts, ...(command ? [command] : [])].flatMap((part) =>
    pythonTask(part, calling),
  );
}

function composerScript(task: unknown, calling: (text: string) => string): string[] {
  return stringsAt(task, '')
    .filter((line) => !/^@putenv |::disableProcessTimeout$/.test(line))
    .map((line) => line.replace(/^@(.*)/, (_, rest) => calling(rest)));
}

function taskfileTask(task: unknown, calling: (text: string) => string): string[] {
  const other = (one: unknown): string => calling(stringsAt(one, 'task')[0] ?? `${one}`);
  const commands = listOf(valueAt(task, 'cmds') ?? valueAt(task, 'cmd') ?? (valueAt(task, 'deps') ? [] : task));
  const lines = commands.map((one) =>
    valueAt(one, 'task') ? other(one) : ([...stringsAt(one, ''), ...stringsAt(one, 'cmd')][0] ?? UNKNOWN),
  );
  const folder = stringsAt(task, 'dir')
    .map((dir) => `cd ${shellQuote(dir)} && `)
    .join('');
  return [
    ...listOf(valueAt(task, 'deps')).map(other),
    ...lines.map((line) =>
      `${folder}${line}`.replace(/\{\{ *\.CLI_ARGS *\}\}/g, '').replace(/\{\{.*?\}\}/g, () => UNKNOWN),
    ),
  ];
}

const python = (key: string, ...calls: string[]): TaskTable => ({
  runner: 'python-task',
  calls,
  sources: ['pyproject.toml'],
  key,
  bodies: pythonTask,
});

const TABLES: TaskTable[] = [
  python('tool.poe.tasks', 'poe', 'poethepoet'),
  python('tool.pdm.scripts', 'pdm run', 'pdm'),
  python('tool.taskipy.tasks', 'task'),
  python('tool.hatch.envs.default.scripts', 'hatch run'),
  {
    runner: 'composer',
    calls: ['composer run', 'composer run-script', 'composer'],
    sources: ['composer.json'],
    key: 'scripts',
    bodies: composerScript,
  },
  {
    runner: 'deno',
    calls: ['deno task'],
    sources: ['deno.json', 'deno.jsonc'],
    key: 'tasks',
    bodies: (task, calling) => [
      ...stringsAt(task, 'dependencies').map(calling),
      ...stringsAt(task, ''),
      ...stringsAt(task, 'command'),
    ],
  },
  { runner: 'task', calls: ['task'], sources: ['Taskfile.yml', 'Taskfile.yaml'], key: 'tasks', bodies: taskfileTask },
  {
    runner: 'task',
    calls: ['mise run'],
    sources: ['mise.toml', '.mise.toml'],
    key: 'tasks',
    bodies: (task, calling) => [
      ...stringsAt(task, 'depends').map(calling),
      ...stringsAt(task, ''),
      ...stringsAt(task, 'run'),
    ],
  },
];

/** The tasks that the data files in a folder declare, each with the command that runs it. */
export function declaredTasks(dir: string, files: RepoFiles): { source: string; name: string; command: string }[] {
  return TABLES.flatMap(({ sources, key, calls }) =>
    sources.flatMap((file) =>
      entriesAt(dataOf(files, inDir(dir, file)), key).map(([name]) => ({
        source: inDir(dir, file),
        name,
        command: `${calls[0]} ${shellQuote(name)}`,
      })),
    ),
  );
}

export const taskTables: Runner = (program, { words, cwd }, files) => {
  const values = [program, ...words.slice(1).map(({ value }) => value)];
  for (const table of TABLES) {
    const verbs = table.calls
      .map((call) => call.split(' '))
      .find((call) => call.every((word, at) => word === values[at]));
    if (!verbs) continue;
    // Hatch names the environment before the script.
    const [, environment, name = ''] =
      (program === 'hatch' ? /^(?:(.*):)?(.*)/ : /^()(.*)/).exec(values[verbs.length] ?? '') ?? [];
    const key = environment ? table.key.replace('default', environment) : table.key;
    const tasks = new Map(table.sources.flatMap((file) => entriesAt(dataOf(files, inDir(cwd, file)), key)));
    if (!tasks.has(name)) continue;
    const start = `${table.calls[0]} ${environment ? `${environment}:` : ''}`;
    const isOther = (word = ''): boolean => word !== name && tasks.has(word);
    const bodies = table.bodies(tasks.get(name), (text) => (isOther(text.split(' ')[0]) ? `${start}${text}` : text));
    const args = commandText(words.slice(verbs.length + 1).filter(({ value }) => value !== '--'));
    return [
      {
        call: { runner: table.runner, dir: cwd, name },
        command: `${start}${shellQuote(name)} ${args}`.trim(),
        bodies: bodies.map((body, index) => (index === bodies.length - 1 ? `${body.trimEnd()} ${args}` : body)),
      },
    ];
  }
  return undefined;
};
