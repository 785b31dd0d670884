import { MANIFEST_NAMES } from '../../runtime/model/layout.js';
import { UserError } from '../../runtime/model/user-error.js';
import { planAgents } from '../agents/plan-agents.js';
import type { OwnCheck } from '../checks/own-check.js';
import { findMoves } from '../detect/moved-apps.js';
import { type Survey, surveyRepo } from '../detect/survey.js';
import { entryAt, isMarked } from '../disk.js';
import { hasCommit, tracksExecutableBit } from '../git-queries.js';
import type { Options } from '../options.js';
import { pinLineEnds } from './attribute-rules.js';
import { markedFileAction, overwrite } from './file-actions.js';
import { planHooks } from './git-hooks.js';
import { hideLitter, unhide } from './ignore-rules.js';
import { libraryActions } from './library-actions.js';
import { manifestAction } from './manifest-action.js';
import { keepChecksGreen } from './own-check-rules.js';
import type { FileAction, Plan, PlannedApp } from './plan.js';
import { planApps } from './plan-apps.js';
import { keepUnpublished } from './publishing.js';
import { appendRules, missingRules } from './rule-files.js';
import { planRuntime, refuseDowngrade } from './runtime-actions.js';
import { requireRootFolders } from './script-folder.js';
import { scriptsFor } from './scripts.js';
import { readStoredManifest } from './stored-manifest.js';
import { planWorkflow } from './workflow-action.js';
import { yamlStyleOf } from './yaml-style.js';

const DISPATCH = 'bin/_dispatch';

async function scriptActions(root: string, apps: PlannedApp[], force: boolean): Promise<FileAction[]> {
  const actions: FileAction[] = [];
  for (const [path, text] of scriptsFor(apps)) actions.push(await markedFileAction(root, path, text, force));
  return actions;
}

function configActions(root: string, apps: PlannedApp[]): FileAction[] {
  const setups = apps.flatMap((app) => [...app.setups.values()]);
  return [...new Map(setups.flatMap(({ configFiles = {} }) => Object.entries(configFiles)))]
    .filter(([path]) => !entryAt(root, path))
    .map(([path, text]) => overwrite(path, undefined, Buffer.from(text)));
}

/** What to call in place of each root script whose name the repo already uses. */
function takenNames(taken: string[]): string[] {
  if (taken.includes(DISPATCH)) {
    throw new UserError(`${DISPATCH} is not ours, and every script calls it. Move it, or replace it with --force`);
  }
  return taken
    .filter((path) => /^bin\/[a-z]+$/.test(path) && path !== 'bin/snuff')
    .map((path) => `${path} is the repo's own, and we never run it. Ours is ${path.replace('/', '/_dispatch ')}`);
}

async function modeNotes(root: string, scripts: FileAction[]): Promise<string[]> {
  if (!scripts.some(({ status }) => status === 'create') || (await tracksExecutableBit(root))) return [];
  return ['core.fileMode is off here, so stage the new scripts with git add --chmod=+x, or no clone can run them'];
}

async function firstCommitNotes(root: string, apps: PlannedApp[]): Promise<string[]> {
  if (!apps.some(({ coverage }) => coverage && coverage.bar !== 'off') || (await hasCommit(root))) return [];
  return ['Until the first commit every source counts as changed, and is held to the coverage threshold'];
}

/** The changes to .gitignore and its like that our files need. `others` are files that only have to reach a clone. */
async function ruleActions(
  survey: Survey,
  apps: PlannedApp[],
  ownChecks: OwnCheck[],
  scripts: string[],
  runtime: string[],
  others: string[],
): Promise<{ actions: FileAction[]; notes: string[] }> {
  const { root } = survey;
  const unpublished = keepUnpublished(root, apps, [...scripts, ...runtime]);
  const [attributes, litter] = await Promise.all([pinLineEnds(root, scripts, runtime), hideLitter(survey, apps)]);
  const forChecks = keepChecksGreen(ownChecks, [...scripts, ...runtime, ...MANIFEST_NAMES.slice(0, 1)], survey);
  const ruleFiles = [...unpublished.lines, ...attributes, ...forChecks].map(({ file }) => file);
  const visible = await unhide(root, [...new Set([...scripts, ...runtime, ...others, ...ruleFiles])]);
  const rules = [...missingRules(root, [...unpublished.lines, ...attributes, ...forChecks, ...litter]), ...visible];
  return { actions: appendRules(root, rules), notes: unpublished.notes };
}

export async function planSetup(root: string, options: Options): Promise<Plan> {
  requireRootFolders(root);
  if (!options.force) refuseDowngrade(root);
  const survey = await surveyRepo(root);
  const stored = readStoredManifest(root, (listed) => findMoves(survey, listed));
  const { apps, passedOver, adoption, ownChecks, inert, notes } = await planApps(survey, stored, options);
  const style = yamlStyleOf(survey, ownChecks);

  const scripts = [
    ...(await scriptActions(root, apps, options.force)),
    ...(await libraryActions(survey, apps, options.force)),
  ];
  const runtime = await planRuntime(root, options.check);
  const settings = [
    manifestAction(root, stored, { apps, adoption, inert, style, mayAddTools: options.mayAddTools }),
    ...configActions(root, apps),
  ];
  const isTaken = ({ path, status }: FileAction) => status === 'conflict' && !isMarked(root, path);
  const ours = (actions: FileAction[]) =>
    actions.filter((action) => !isTaken(action) && action.status !== 'remove').map(({ path }) => path);
  const created = settings.filter(({ status }) => status === 'create');
  const rules = await ruleActions(survey, apps, ownChecks, ours(scripts), ours(runtime), ours(created));

  const taken = scripts.filter(isTaken).map(({ path }) => path);
  const agents = await planAgents(root, options, taken);
  const hooks = await planHooks(root, options);
  const workflow = await planWorkflow(survey, apps, options, taken, style);

  const newChecks = stored
    ? [...adoption.gates.map(({ entry }) => entry.run), ...adoption.notChecked.map(({ command }) => command)]
    : [];
  const additions = apps.flatMap(({ setups }) => [...setups.values()].flatMap((setup) => setup.additions ?? []));
  return {
    root,
    apps,
    passedOver,
    checks: adoption.fates,
    ownCalls: adoption.ownCalls,
    newChecks,
    files: [...scripts, ...runtime, ...settings, ...rules.actions, ...agents.files, ...hooks.files, ...workflow.files],
    hooks: hooks.hooks,
    additions: [...new Map(additions.map((it) => [JSON.stringify([it.cwd, it.argv]), it])).values()],
    notes: [
      ...notes,
      ...takenNames(taken),
      ...agents.notes,
      ...hooks.notes,
      ...workflow.notes,
      ...rules.notes,
      ...(await modeNotes(root, scripts)),
      ...(await firstCommitNotes(root, apps)),
    ],
  };
}
