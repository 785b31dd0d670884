// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are expressions of GitHub Actions
import { Document } from 'yaml';
import { baseNames } from '../../runtime/git/base-branch.js';
import { askGit } from '../../runtime/git/git.js';
import { WORKFLOW } from '../../runtime/model/layout.js';
import { mark } from '../../runtime/model/marker.js';
import type { Survey } from '../detect/survey.js';
import { entryAt, isMarked } from '../disk.js';
import type { Options } from '../options.js';
import { setupSteps } from '../stacks/workflow-steps.js';
import { toYaml } from './edit-data.js';
import { markedFileAction } from './file-actions.js';
import type { FileAction, PlannedApp } from './plan.js';
import { render } from './render.js';
import type { YamlStyle } from './yaml-style.js';

const MOST_SHARDS = 3;

async function baseBranch(root: string): Promise<string> {
  const refs = await askGit(root, [
    'for-each-ref',
    '--format=%(refname) %(symref)',
    'refs/heads',
    'refs/remotes/origin',
  ]);
  const remote = /^refs\/remotes\/origin\/HEAD refs\/remotes\/origin\/(.+)/m.exec(refs ?? '')?.[1];
  const usual = baseNames().find((name) =>
    new RegExp(`^refs/(heads|remotes/origin)/${name}( |$)`, 'm').test(refs ?? ''),
  );
  return remote ?? usual ?? (await askGit(root, ['symbolic-ref', '--short', 'HEAD'])) ?? 'main';
}

/** As a YAML list. The one that we wrote stands, since `--check` may run in a clone that has other branches. */
async function branchList(root: string): Promise<string> {
  const before = isMarked(root, WORKFLOW) ? entryAt(root, WORKFLOW) : undefined;
  const written = before?.kind === 'file' && /^ {4}branches: (\[.*\])\r?$/m.exec(before.content.toString())?.[1];
  const style = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return written || new Document([await baseBranch(root)]).toString(style).trim();
}

/** GitHub evaluates `${{` in any input, and a folder's name may have it. */
function literal(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('${{', () => "${{ '${{' }}") : value;
}

/** Writes the workflow when it is asked for, and keeps it current afterwards. `taken` are the repo's own root scripts. */
export async function planWorkflow(
  { root, files }: Survey,
  apps: PlannedApp[],
  { githubActions, force }: Options,
  taken: string[],
  style: YamlStyle,
): Promise<{ files: FileAction[]; notes: string[] }> {
  const isOurs = isMarked(root, WORKFLOW);
  if (!githubActions && !isOurs) return { files: [], notes: [] };
  const dirs = apps.map(({ dir }) => dir);
  const steps = JSON.parse(JSON.stringify(setupSteps(dirs, files), literal));
  const text = render('root/workflow', {
    branches: await branchList(root),
    runner: apps.some(({ stacks }) => stacks.includes('ios')) ? 'macos-latest' : 'ubuntu-latest',
    shards: Array.from({ length: Math.min(MOST_SHARDS, apps.length || 1) }, (_, index) => index + 1).join(', '),
    setUp: toYaml(steps, style.singleQuote).trimEnd().replace(/^/gm, '      '),
    shares: !taken.includes('bin/snuff'),
    ci: taken.includes('bin/ci') ? 'bin/_dispatch ci' : 'bin/ci',
  });
  const action = await markedFileAction(root, WORKFLOW, mark(style.heading + text), force && isOurs);
  const notes = [
    ...(action.status === 'create'
      ? [
          `${WORKFLOW} installs the apps' toolchains. Add any other program or service that the checks need`,
          'That workflow takes the passes that anyone who can push has shared, and gets write access to share its own',
        ]
      : []),
    ...(action.status === 'conflict' && !isOurs ? [`${WORKFLOW} is the repo's own. Rename it to get ours`] : []),
  ];
  return { files: [action], notes };
}
