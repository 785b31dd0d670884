import { dirname, relative, resolve } from 'node:path';
import { openWorkspace, type WorkspaceOptions } from '../../fingerprint/workspace.js';
import { findRepo } from '../../git/repo.js';
import { headOf } from '../../git/revisions.js';
import { isWithin } from '../../model/paths.js';
import { changedSelection } from '../../plan/changed-work.js';
import { planChecks } from '../../plan/plan.js';
import { realPathOf, statOf } from '../../state/disk.js';
import { findCheckout } from './find-checkout.js';
import { objectOf, type Payload, textOf } from './payload.js';
import { commandLine, findingOfRun, scriptCall } from './run-finding.js';
import { type Call, Turn } from './turn.js';

/** The files that an edit event names, as it names them. */
function editedFiles(payload: Payload): string[] {
  // Older Copilots call the hook for every tool, and `view` has a path too.
  if (/^(view|read|grep|glob)/i.test(`${payload.toolName ?? payload.tool_name}`)) return [];
  const given = payload.tool_input ?? payload.toolArgs;
  const input = objectOf(given) ?? payload;
  const path = textOf(input.file_path ?? input.notebook_path ?? input.path);
  const patch = textOf(input.command ?? input.input ?? given) ?? '';
  return path ? [path] : (patch.match(/(?<=^\*\*\* (?:(?:Add|Update) File|Move to): ).+/gm) ?? []);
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
  const there = findRepo(dirname(files[0]));
  const repo = there && there.commonDir === here.commonDir ? there : here;
  const workspace = await openWorkspace(repo, options);
  const { tree } = workspace;
  const changed = files
    .filter((path) => isWithin(path, repo.root))
    .map((path) => relative(repo.root, path))
    .filter((path) => tree.disk.get(path));
  if (changed.length === 0) return undefined;
  const turn = new Turn(workspace, call);
  const run = await turn.run(await planChecks(workspace, changedSelection(workspace, { changed, base: headOf(tree) })));
  return findingOfRun(turn, run, {
    headline: 'snuff: the edit is saved, and its checks are red. Fix them when the change is complete.',
    rerun: () => `${scriptCall(workspace, 'changed')} ${commandLine(changed.map((path) => path.replace(/^-/, './-')))}`,
  })?.reason;
}
