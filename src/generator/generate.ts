import { repoAt } from '../runtime/git/repo.js';
import { forgetPath, savePath } from '../runtime/hooks/git/saved-path.js';
import { UserError } from '../runtime/model/user-error.js';
import { isMarked } from './disk.js';
import { requireRepoTop } from './git-queries.js';
import type { Options } from './options.js';
import { changesHook } from './plan/git-hooks.js';
import { isChange, type Plan } from './plan/plan.js';
import { planRemoval } from './plan/plan-removal.js';
import { planSetup } from './plan/plan-setup.js';
import { planText } from './show/plan-text.js';
import { askAbout, canAsk, confirm } from './show/questions.js';
import { type Trial, tryChecks } from './trial/try-checks.js';
import { addTools, requirePrograms } from './write/add-tools.js';
import { writeFiles } from './write/write-files.js';
import { writeHooks } from './write/write-hooks.js';

/** How far a run has come. It is filled in on the way, so that `--json` can report it beside an error. */
export interface Progress {
  plan?: Plan;
  /** The plan has something to do. */
  changes: boolean;
  written: boolean;
  /** The folder of the backups. */
  backup?: string;
  trial?: Trial;
}

type Say = (text: string) => void;

function nextStep({ root, additions }: Plan, { remove, install }: Options): string {
  if (remove) return 'Removed.';
  const ci = isMarked(root, 'bin/ci') ? 'bin/ci' : 'bin/_dispatch ci';
  return `Done. ${additions.length > 0 && !install ? 'Add the tools above, run' : 'Run'} ${ci}, then commit the new files.`;
}

async function carryOut(plan: Plan, options: Options, progress: Progress, say: Say): Promise<void> {
  const additions = options.install ? plan.additions : [];
  requirePrograms(plan.root, additions);
  progress.backup = writeFiles(plan.root, plan.files);
  progress.written = true;
  if (progress.backup) say(`The replaced files are in ${progress.backup}.\n`);
  await writeHooks(plan.root, plan.hooks);
  if (options.gitHooks) savePath(repoAt(plan.root));
  if (options.remove && options.agents.length === 0) forgetPath(repoAt(plan.root));
  if (additions.length > 0) {
    await addTools(plan.root, additions, (line) => say(`${line}\n`));
    // A new lockfile or tool can change what the scripts should say, and the next run must find nothing to do.
    const settled = await planSetup(plan.root, { ...options, force: false });
    writeFiles(plan.root, settled.files);
  }
}

/** Returns the exit code. */
async function runTrial(plan: Plan, { json, yes }: Options, progress: Progress, say: Say): Promise<number> {
  progress.trial = await tryChecks(plan, { say, showsMatrix: !json, mayAsk: !json && !yes && canAsk() });
  if (progress.trial.ok) say(`\nThe checks pass.${progress.written ? ' Commit the new files.' : ''}\n`);
  return progress.trial.ok ? 0 : 1;
}

async function wantsTrial({ apps, additions }: Plan, { tryChecks, yes, install }: Options): Promise<boolean> {
  const isReady = apps.some(({ isNew }) => isNew) && (install || additions.length === 0);
  return tryChecks || (!yes && isReady && (await confirm('Run the checks once now?', true)));
}

/** Plans, shows, asks and writes. Returns the exit code. */
export async function generate(options: Options, progress: Progress, say: Say): Promise<number> {
  const root = await requireRepoTop(options.dir);
  const plan = options.remove ? await planRemoval(root, options.agents) : await planSetup(root, options);
  progress.plan = plan;
  progress.changes =
    plan.files.some(isChange) || plan.hooks.some(changesHook) || (options.install && plan.additions.length > 0);
  say(planText(plan, options.install));

  if (!progress.changes) {
    if (options.gitHooks && !options.check && !options.dryRun) savePath(repoAt(root));
    say(options.remove ? 'Nothing to remove.\n' : 'Nothing to change.\n');
    return options.tryChecks ? runTrial(plan, options, progress, say) : 0;
  }
  if (options.check || options.dryRun) {
    say(`Nothing was written. To make these changes, run this without --${options.check ? 'check' : 'dry-run'}.\n`);
    return options.check ? 1 : 0;
  }
  if (!options.yes) {
    if (options.json || !canAsk()) {
      throw new UserError(
        'there is no terminal to ask on, so nothing was written. To go ahead, run this again with --yes',
      );
    }
    const adjusted = await askAbout(plan, options);
    if (adjusted) return generate(adjusted, progress, say);
  }
  await carryOut(plan, options, progress, say);
  if (await wantsTrial(plan, options)) return runTrial(plan, options, progress, say);
  say(`${nextStep(plan, options)}\n`);
  return 0;
}
