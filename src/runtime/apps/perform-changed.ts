import { AppFiles } from '../coverage/app-files.js';
import { applyBar } from '../coverage/bar.js';
import type { Step } from '../model/check.js';
import { failed, type Outcome, skipped } from '../model/outcome.js';
import { relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { changedWork, type Extent } from '../plan/changed-work.js';
import { appCheck, appStep } from '../plan/checks.js';
import type { PhaseRun } from './phase-run.js';

/** The step for an extent; none when there is nothing in it. `./` keeps a name such as `-rf` from being a flag. */
export function stepOver(root: string, app: App, name: string, extent: Extent): Step[] {
  if (extent === 'all') return [appStep(root, app, name)];
  return extent.length > 0
    ? [
        appStep(
          root,
          app,
          name,
          extent.map((path) => `./${relativeTo(app.dir, path)}`),
        ),
      ]
    : [];
}

/** Formats, lints and tests what changed in one app. */
export async function performChanged(run: PhaseRun, app: App): Promise<Outcome> {
  const { workspace, request } = run;
  const { root } = workspace.repo;
  if (app.editedStubs.includes('changed') && !request.fromApp) {
    const script = appCheck(app, [appStep(root, app, 'changed', request.force || request.all ? ['--all'] : [])]);
    return (await run.runSteps(app, script, 'if-needed')).outcome;
  }
  const files = new AppFiles(workspace, app, workspace.view.snapshot);
  const around = workspace.view.scopesOf(app.inputs);
  const work = changedWork(
    files,
    request.changed,
    around,
    app.needs.some((id) => run.isAffected(id)),
  );
  if (request.force || request.all) work.files = work.tests = 'all';

  const held = new Set(files.heldToBar(work.unmatched.map(({ path }) => path)));
  const withCode = new Set<string>();
  for (const source of held)
    if (await files.needsTest(source, request.base?.snapshot.get(source.path))) withCode.add(source.path);
  const unmatched = work.unmatched.filter(({ path }) => withCode.has(path));
  const needsMatch = typeof app.coverage === 'number' && app.coverage > 0;
  const lacksTests = needsMatch && unmatched.length > 0;
  // With no test named for a source, any test may be the one that covers it.
  const tests = lacksTests ? [] : unmatched.length > 0 ? 'all' : work.tests;

  const tidying = ['format', 'lint'].flatMap((name) => stepOver(root, app, name, work.files));
  const check = appCheck(app, [...tidying, ...stepOver(root, app, 'test', tests)]);
  if (check.steps.length === 0) return skipped(check, { kind: 'nothing-to-run' });
  const performed = await run.runSteps(app, check, 'if-needed');
  if (lacksTests && performed.outcome.status === 'pass') {
    return { ...performed.outcome, ...failed(check, { kind: 'untested', sources: unmatched }) };
  }
  if (!request.base) return performed.outcome;
  const outcome = await applyBar(workspace, files, performed, request.base, work.sources);
  const mayBeCoveredElsewhere = outcome !== performed.outcome && app.coverage === 'changed-lines' && tests !== 'all';
  if (!mayBeCoveredElsewhere) return outcome;
  const suite = await run.runSteps(app, appCheck(app, stepOver(root, app, 'test', 'all')), 'if-needed');
  return applyBar(workspace, files, suite, request.base, work.sources);
}
