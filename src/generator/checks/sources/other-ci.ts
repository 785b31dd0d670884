import { ROOT } from '../../../runtime/model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { DEPLOYS } from '../fate.js';
import type { Entry } from '../own-check.js';
import { enterFolder } from '../read-shell.js';
import { dataOf } from '../tolerant-data.js';

const SOURCES = [
  '.gitlab-ci.yml',
  '.circleci/config.yml',
  '.travis.yml',
  'azure-pipelines.yml',
  'bitbucket-pipelines.yml',
];
const COMMAND_KEYS = ['before_script', 'install', 'script', 'bash', 'run', 'run.command'];

function obstacleIn(job: unknown): string | undefined {
  if (valueAt(job, 'services') || entriesAt(job, 'docker').length > 1) return 'the job needs services';
  if (valueAt(job, 'when') === 'manual') return 'the job is started by hand';
  return typeof valueAt(job, 'environment') === 'string' || valueAt(job, 'environment.name') ? DEPLOYS : undefined;
}

/** These services differ in how they nest their jobs, and agree on the keys that hold commands. */
function entriesUnder(node: unknown, around: Entry): Entry[] {
  const lines = COMMAND_KEYS.flatMap((key) => [valueAt(node, key)].flat(3).filter((line) => typeof line === 'string'));
  const variables = ['variables', 'environment']
    .flatMap((key) => entriesAt(node, key))
    .filter(([, value]) => typeof value !== 'object');
  const folders = ['run.working_directory', 'workingDirectory'].flatMap((key) => stringsAt(node, key));
  const entry: Entry = {
    ...around,
    cwd: folders.reduce(enterFolder, around.cwd),
    run: lines.join('\n'),
    env: { ...around.env, ...Object.fromEntries(variables.map(([name, value]) => [name, `${value}`])) },
    mayFail: around.mayFail || valueAt(node, 'allow_failure') === true,
    obstacle: around.obstacle ?? obstacleIn(node),
  };
  const inner = entriesAt(node, '').filter(([key]) => !COMMAND_KEYS.includes(key) && key !== 'deploy');
  return [
    ...(lines.length > 0 ? [entry] : []),
    ...inner.flatMap(([key, value]) =>
      entriesUnder(value, /^(?:\d+|steps?|jobs)$/.test(key) ? entry : { ...entry, name: key }),
    ),
  ];
}

/** GitLab, CircleCI, Travis, Azure and Bitbucket. Their includes, orbs and templates are not followed. */
export function otherCiEntries(files: RepoFiles): Entry[] {
  return SOURCES.flatMap((source) =>
    entriesUnder(dataOf(files, source), { source, trigger: 'ci', name: 'ci', cwd: ROOT, run: '' }),
  );
}
