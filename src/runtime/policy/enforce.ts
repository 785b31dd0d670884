import type { Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import { mergeBase } from '../git/revisions.js';
import type { Push } from '../git/user-call.js';
import { messageOf } from '../model/user-error.js';
import { printable, STDERR, writeLines } from '../report/terminal.js';
import { adviceFor } from './advice.js';
import { DRY_PUSH_VARIABLE } from './calls/git.js';
import { type Intent, subjectsPushed } from './calls/intent.js';
import { type Decision, decide, findGaps } from './decide.js';
import { hasPolicy, policyCommand } from './home.js';
import { logEvent } from './journal.js';
import { gatesOf, type Mode, type Policy, type Tool } from './model.js';
import { readPolicy } from './state.js';
import { subjectOf } from './subject.js';

interface Ruling extends Decision {
  content: string[];
  /** What stands in the way, each with its next step. */
  next: string[];
}

/** An action that needs no gate is decided without a look at the files. */
export async function rule(
  repo: Repo,
  policy: Policy,
  intent: Intent,
  open: () => Promise<Workspace>,
): Promise<Ruling> {
  const { action } = intent;
  const gates = gatesOf(policy.actions, action);
  if (!gates?.length) {
    const add = `A person can add it: ${policyCommand(repo)} init --action-gate ${action}=GATE`;
    return {
      ...decide(policy, action, []),
      content: [],
      next: gates ? [] : [`${action} is not in the policy. ${add}`],
    };
  }
  const workspace = await open();
  const subjects = (await intent.subjects?.(workspace)) ?? [subjectOf(workspace)];
  const gaps = await findGaps(workspace, gates, subjects);
  const next = gaps.map((gap) => adviceFor(workspace, gap).message);
  return { ...decide(policy, action, gaps), content: subjects.map(({ content }) => content), next };
}

export function logRuling(repo: Repo, { allowed, next, ...facts }: Ruling, mode: Mode, via: string): Promise<void> {
  return logEvent(repo, 'decision', { decision: allowed ? 'allow' : 'deny', ...facts, mode, via });
}

/** Judges a call, logs the decision, and explains a denial. Returns whether the call may go on. */
export async function enforce(
  repo: Repo,
  tool: Tool,
  via: string,
  intent: Intent,
  open: () => Promise<Workspace>,
): Promise<boolean> {
  const { action } = intent;
  let mode: Mode | undefined = 'enforced';
  let ruling: Ruling;
  let policy: Policy | undefined;
  try {
    policy = readPolicy(repo);
    mode = policy.hooks[tool]?.mode;
    if (!mode) return true;
    ruling = await rule(repo, policy, intent, open);
  } catch (error) {
    // Content that cannot be known has no receipts. With no readable policy, we cannot even tell which it needs.
    const missing = (policy && gatesOf(policy.actions, action)) ?? [];
    const reason_code = policy ? 'missing_receipt' : 'blocked';
    ruling = { action, allowed: false, reason_code, required: missing, missing, content: [], next: [messageOf(error)] };
  }
  await logRuling(repo, ruling, mode ?? 'enforced', via);
  if (ruling.allowed || mode === 'observe') return true;
  const { reason_code, missing, next } = ruling;
  const message = `snuff policy denied action (${reason_code}): ${action}${missing.length > 0 ? ` needs ${missing.join(', ')}` : ''}`;
  const denial = { cronsnap: 'deny', message, action, reason_code, missing, next, repo: repo.root };
  writeLines(STDERR, [JSON.stringify(denial), ...next.map(printable)]);
  return false;
}

/** The pre-push hook's part, given git's lines. */
export async function allowsPush(workspace: Workspace, lines: string): Promise<boolean> {
  const { repo, tree } = workspace;
  const updates = [...lines.matchAll(/ (\w+) (\S+) (\w+)\r?$/gm)];
  if (updates.length === 0 || process.env[DRY_PUSH_VARIABLE] || !hasPolicy(repo)) return true;
  const pushes: Push[] = [];
  for (const [, source = '', ref = '', replaced = ''] of updates) {
    const isKept =
      /^0+$/.test(replaced) ||
      (!ref.startsWith('refs/tags/') && (await mergeBase(repo, source, replaced)) === replaced);
    pushes.push({ source, ref: ref === 'HEAD' ? `${tree.branch}` : ref, force: !isKept });
  }
  const intent = { action: 'push', subjects: () => subjectsPushed(workspace, pushes) };
  return enforce(repo, 'git', 'pre-push', intent, async () => workspace);
}
