import { join, relative, resolve } from 'node:path';
import { locate, type Place } from '../../config/locate.js';
import { findRepo } from '../../git/repo.js';
import type { Finding } from '../../hooks/agent/block-rule.js';
import { onlyCommentsSincePass } from '../../hooks/agent/comment-only.js';
import { Deadline, wiredSeconds } from '../../hooks/agent/deadline.js';
import { endTurn } from '../../hooks/agent/end-of-turn.js';
import { workingFolder } from '../../hooks/agent/find-checkout.js';
import { HARNESSES } from '../../hooks/agent/harnesses.js';
import { readPayload } from '../../hooks/agent/payload.js';
import { commandLine, findingOfRun } from '../../hooks/agent/run-finding.js';
import type { Turn } from '../../hooks/agent/turn.js';
import { isRed } from '../../model/outcome.js';
import { UserError } from '../../model/user-error.js';
import { gateSelection } from '../../plan/gate-selection.js';
import { planChecks } from '../../plan/plan.js';
import { compactLines } from '../../report/compact.js';
import { fitted } from '../../report/hook-reason.js';
import { noPaint, STDERR, STDOUT, writeLines } from '../../report/terminal.js';
import { statOf } from '../../state/disk.js';
import { parseFlags } from '../flags.js';
import { CHOICE_FLAGS } from '../gates/command.js';
import { chooseGates } from '../gates/run.js';
import type { Invocation } from '../invocation.js';
import { reportOptions } from '../run-and-report.js';
import { printReport } from '../show-run.js';

/** The hook's own project, in whichever of its worktrees the agent is; or else the agent's folder, or the hook's. */
function findGates(folder: string, home: string): Place | undefined {
  const [there, here] = [findRepo(folder), findRepo(home)];
  const counterpart =
    here && there && there.commonDir === here.commonDir ? [join(there.root, relative(here.root, home))] : [];
  return [...counterpart, folder, home]
    .flatMap((it) => (statOf(it) ? locate(it) : []))
    .find(({ manifest }) => manifest);
}

async function judgeGates(turn: Turn, args: string[], snuff: string): Promise<Finding | undefined> {
  const { workspace } = turn;
  const { flags, positionals } = parseFlags(snuff, args, CHOICE_FLAGS);
  const options = reportOptions(flags, { command: snuff, snuff });
  // `--changed` is left out: the sentinels do its work, and also see what has been committed.
  const request = { only: [...positionals, ...(flags.only ?? [])], skip: flags.skip, tags: flags.tag };
  const plan = await planChecks(workspace, {
    ...gateSelection(workspace, chooseGates(workspace, request)),
    freshGates: false,
    excuse: async (planned) =>
      (await onlyCommentsSincePass(workspace, planned)) ? { kind: 'no-changes', commentsOnly: true } : undefined,
  });
  const run = await turn.run(plan, options);
  const lines = compactLines(run.report, noPaint, snuff);
  const rerun = (...ids: string[]): string => `${snuff} ${commandLine(ids)}`;
  const finding = findingOfRun(turn, run.outcomes, {
    headline: 'snuff: out of time.',
    rerun: ({ check }) => rerun(check.id),
  });
  printReport(workspace.repo, run.report, options, () => (finding ? [] : lines.slice(-1)));
  const red = run.outcomes.filter(isRed).map(({ check }) => check.id);
  if (!finding || red.length === 0 || turn.call.deadline.hasPassed) return finding;
  return { ...finding, reason: fitted([...lines, `Reproduce: ${rerun(...red)}`].join('\n')) };
}

/** `snuff --hook`: the gates as Claude Code's Stop hook. Red is exit 2, with the matrix on stderr. */
export async function gateHookCommand(given: string[], invocation: Invocation): Promise<number> {
  if (given.includes('--require')) throw new UserError('--require does not go with --hook. Drop one', 1);
  const args = given.filter((arg) => arg !== '--hook');
  const payload = await readPayload();
  const home = invocation.root ?? resolve();
  const place = findGates(workingFolder(payload, home), home);
  if (!place) {
    writeLines(STDERR, ['snuff: no snuff.yaml here, so the hook is skipped']);
    return 0;
  }
  const deadline = new Deadline(wiredSeconds(HARNESSES.claude, [home, place.repo.root], '--hook'));
  const judge = (turn: Turn) => turn.once(given, () => judgeGates(turn, args, invocation.snuff));
  const { block, tell } = await endTurn(
    { agent: 'claude', payload, deadline },
    { ...invocation, ...place, args: given, judge },
  );
  if (block) writeLines(STDERR, [block]);
  // Claude Code shows the person a systemMessage, and never plain output.
  if (tell) writeLines(args.includes('--json') ? STDERR : STDOUT, [JSON.stringify({ systemMessage: tell })]);
  return block ? 2 : 0;
}
