import { relative, resolve } from 'node:path';
import { openWorkspace, type WorkspaceOptions } from '../../fingerprint/workspace.js';
import { headOf } from '../../git/revisions.js';
import type { Outcome } from '../../model/outcome.js';
import { isWithin } from '../../model/paths.js';
import { changedSelection } from '../../plan/changed-work.js';
import { planChecks } from '../../plan/plan.js';
import type { AppWork, Selection } from '../../plan/selection.js';
import { readLines } from '../../report/excerpt-lines.js';
import { fileList, fitted } from '../../report/hook-reason.js';
import { realPathOf, statOf, tryRead } from '../../state/disk.js';
import { findCheckout } from './find-checkout.js';
import { commandLine, findingOfRun, scriptCall } from './run-finding.js';
import { sparingOthers } from './spare-files.js';
import { editedFiles, worktreeAt } from './tool-call.js';
import { type Call, Turn } from './turn.js';

/** How linters and compilers name what is declared, and that the next edit may well use. */
const UNUSED =
  /\b(F401|F841|TS613[38]|TS619[26]|W061[12]|UselessAssignment)\b|no-?unused-?(imports|var)|unused (import|variable)|(and|but|is) n(ot|ever) used/i;
/** The line of a finding that gives its place. */
const PLACE = /^\W*[^\s:]+\.\w+[:(]\d+|^ +\d+:\d+ /;

/** Drops the failures that all unfinished work has: missing coverage, and names that are not used yet. */
function withoutUnfinished(outcome: Outcome): Outcome | [] {
  if (outcome.status !== 'fail') return outcome;
  const { reason, log, check } = outcome;
  if (reason.kind === 'coverage' || reason.kind === 'untested') return [];
  const lines = log ? readLines(log, []) : [];
  // Ruff and rustc put the message above an arrow to the place.
  const findings = lines.flatMap((line, at) =>
    PLACE.test(line) ? (/^ *-->/.test(line) ? `${lines[at - 1]}` : line) : [],
  );
  if (findings.length > 0 && findings.every((line) => UNUSED.test(line))) return [];
  const ignore = [...(check.excerpt?.ignore ?? []), UNUSED.source];
  return { ...outcome, check: { ...check, excerpt: { ...check.excerpt, ignore } } };
}

/** `snuff hook edit`: `bin/changed` for the edited files. Returns the feedback, if there is any. */
export async function checkEdit(
  call: Call,
  folder: string,
  options: WorkspaceOptions & { root?: string },
): Promise<string | undefined> {
  const files = editedFiles(call.payload).flatMap((path) =>
    statOf(resolve(folder, path)) ? realPathOf(resolve(folder, path)) : [],
  );
  const here = findCheckout(folder, options.root);
  if (!here || !files[0]) return undefined;
  // The file may be in another worktree than the one that the agent stands in.
  const repo = worktreeAt(here, files[0]) ?? here;
  const workspace = await openWorkspace(repo, options);
  const { tree } = workspace;
  const changed = files
    .filter((path) => isWithin(path, repo.root))
    .map((path) => relative(repo.root, path))
    .filter((path) => tree.disk.get(path));
  if (changed.length === 0) return undefined;
  const selection = changedSelection(workspace, { changed, base: headOf(tree) });
  const workIn: Selection['workIn'] = async (app, ...rest) => {
    const work = (await selection.workIn?.(app, ...rest)) as AppWork;
    // Ruff's fixes would delete the import that the next edit uses.
    const steps = work.steps.filter(
      ({ name }) => !tryRead(`${repo.root}/${app.scripts}/${name}`)?.includes('--fix-only'),
    );
    return { ...work, steps: sparingOthers(workspace, app, steps, changed), mayWiden: false };
  };
  const turn = new Turn(workspace, call);
  const run = await turn.run(await planChecks(workspace, { ...selection, workIn }));
  const { snapshot } = await workspace.refresh();
  const rewritten = snapshot.differences(tree.disk).filter((path) => changed.includes(path));
  const red = findingOfRun(turn, run.outcomes.flatMap(withoutUnfinished), {
    headline: 'snuff: the edit is saved, and its checks are red. Fix them when the change is complete.',
    rerun: () => `${scriptCall(workspace, 'changed')} ${commandLine(changed.map((path) => path.replace(/^-/, './-')))}`,
  });
  const lines = rewritten[0] ? ['snuff: reformatted, so read again before you edit:', ...fileList(rewritten)] : [];
  return fitted([...lines, ...(red ? [red.reason] : [])].join('\n')) || undefined;
}
