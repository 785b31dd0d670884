import { constants } from 'node:os';
import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { timeoutOf } from '../../model/check.js';
import { MANIFEST_NAMES } from '../../model/layout.js';
import { isRed } from '../../model/outcome.js';
import { ROOT } from '../../model/paths.js';
import { UserError } from '../../model/user-error.js';
import { type ContentPlan, planContent } from '../../pipeline/content.js';
import { type Plan, planChecks } from '../../plan/plan.js';
import { isDeclared } from '../../policy/advice.js';
import { everyCheck, statusOf } from '../../policy/ci-gate.js';
import { CI_GATE, checkName, SIGN_OFF } from '../../policy/model.js';
import { type Receipt, recordReceipt } from '../../policy/receipts.js';
import { askForSignOff } from '../../policy/sign-off.js';
import { readPolicy } from '../../policy/state.js';
import { filesBetween, type Subject, targetOf } from '../../policy/subject.js';
import { someOf } from '../../report/some-of.js';
import { STDERR, writeLines } from '../../report/terminal.js';
import type { ReportOptions } from '../run-and-report.js';
import { runAndShow, runWatched } from '../show-run.js';
import { requiredGates } from './query.js';
import { chosenSubject, oneOf, type VerbCall, type VerbResult } from './verb.js';

type Result = [gate: string, status: Receipt['status']];

const STATUSES = ['pass', 'fail'] as const;

function checkClaim(gate: string, { snapshot }: Subject, { command }: VerbCall): void {
  if (gate === CI_GATE && MANIFEST_NAMES.some((name) => snapshot.get(name))) {
    throw new UserError(`ci is met only by running the checks. Run ${command} run-gate ci`);
  }
}

/** The pushes that a sign-off covers. */
function reachOf({ flags }: VerbCall, { tree }: Workspace): Pick<Receipt, 'branches' | 'force'> {
  const names = flags.branch ?? (tree.branch ? [tree.branch] : []);
  return { branches: names.map((name) => targetOf(name).branch), force: flags.force };
}

async function record(call: VerbCall, subject: Subject, results: Result[], source: string): Promise<VerbResult> {
  const { repo, flags } = call;
  const policy = readPolicy(repo);
  const receipts: Receipt[] = [];
  for (const [gate, status] of results) {
    const workspace = await call.open();
    const result = { gate, status, source: flags.source ?? source, summary: flags.summary };
    receipts.push(
      await recordReceipt(workspace, subject, { ...result, ...(gate === SIGN_OFF && reachOf(call, workspace)) }),
    );
  }
  const required = requiredGates(policy, policy.phases);
  const warnings = results.flatMap(([gate]) => (required.includes(gate) ? [] : `no action or phase requires ${gate}`));
  if (!flags.json)
    writeLines(
      STDERR,
      warnings.map((warning) => `warning: ${warning}`),
    );
  return {
    ok: true,
    facts: { receipts, warnings },
    lines: results.map(([gate, status]) => `Recorded ${gate}: ${status}`),
  };
}

/** Results that the caller vouches for. All are recorded, or none. */
async function claim(call: VerbCall, results: Result[]): Promise<VerbResult> {
  const policy = readPolicy(call.repo);
  const subject = await chosenSubject(call);
  for (const [gate] of results) checkClaim(gate, subject, call);
  const signOff = results.findLast(([gate]) => gate === SIGN_OFF);
  const workspace = await call.open();
  if (signOff) await askForSignOff(workspace, policy, subject, signOff[1], reachOf(call, workspace));
  return record(call, subject, results, 'manual');
}

export function ok(call: VerbCall): Promise<VerbResult> {
  const summary = call.positionals.join(' ') || undefined;
  return claim({ ...call, flags: { summary, ...call.flags } }, [[SIGN_OFF, 'pass']]);
}

export function runGates(call: VerbCall): Promise<VerbResult> {
  if (!call.positionals[0]) throw new UserError(`name the results, as in ${call.command} run-gates tests-pass=pass`);
  const results = call.positionals.map((pair): Result => {
    const [gate = '', status] = pair.split(/=(.*)/s);
    return [checkName(gate), oneOf(`the status in "${pair}"`, status, STATUSES)];
  });
  return claim(call, results);
}

/** All of `ci` for content that is not on disk, by way of the scratch checkout. */
function planElsewhere(workspace: Workspace, { snapshot, head }: Subject): Promise<ContentPlan> {
  const changed = snapshot.entries({ path: ROOT }).map(({ path }) => path);
  const action = snapshot === head.snapshot ? 'push' : 'commit';
  return planContent(workspace, { action, snapshot, head, changed, base: head });
}

function planOf(workspace: Workspace, gate: string, subject: Subject, exec?: string): Promise<Plan | ContentPlan> {
  if (subject.flag) return planElsewhere(workspace, subject);
  if (exec === undefined) {
    return planChecks(workspace, { ...everyCheck(workspace, subject), only: gate === CI_GATE ? undefined : [gate] });
  }
  const steps = [{ name: 'run', argv: ['sh', '-c', exec], cwd: process.cwd(), timeoutSeconds: timeoutOf() }];
  const extra = [{ id: gate, kind: 'target' as const, steps }];
  return planChecks(workspace, { phase: 'ci', changed: [], only: [], rows: new Set(), extra });
}

async function runAndRecord(call: VerbCall, gate: string): Promise<VerbResult> {
  const { repo, flags, command, snuff } = call;
  const { exec } = flags;
  const subject = await chosenSubject(call);
  const workspace = await call.open();
  // Opened again for its error: the other verbs get by with a manifest that does not parse.
  if (exec === undefined && !workspace.project.manifest) await openWorkspace(repo);
  const isCi = gate === CI_GATE && exec === undefined && MANIFEST_NAMES.some((name) => subject.snapshot.get(name));
  if (exec !== undefined) checkClaim(gate, subject, call);
  else if (!isCi && !isDeclared(workspace, gate)) {
    throw new UserError(`snuff.yaml has no gate "${gate}". Add it there, or give --exec COMMAND or --status pass`);
  }
  if (subject.flag && !isCi) throw new UserError(`${gate} runs on the working tree. Check that content out first`);

  const before = workspace.tree;
  // Any phase but `ci` keeps a one-off command out of the repo's exported result and its timings.
  const options: ReportOptions = { command, snuff, quiet: flags.json, phase: exec === undefined ? 'ci' : 'test' };
  const plan = await planOf(workspace, gate, subject, exec);
  const run = await (flags.json ? runWatched : runAndShow)(workspace, plan, options);
  const rows = flags.json ? run.report.gates : undefined;
  if (run.interruptedBy) throw new UserError('nothing was recorded', 128 + constants.signals[run.interruptedBy]);
  const moved = filesBetween((await workspace.refresh()).snapshot, before.disk);
  if (moved.length > 0) {
    throw new UserError(`${someOf(moved)} changed while ${gate} ran, so nothing was recorded. Run this again`, 1);
  }
  const own = run.outcomes.find(({ check }) => check.id === gate);
  const status = run.outcomes.some(isRed) ? 'fail' : isCi ? 'pass' : ((own && statusOf(own)) ?? 'fail');
  const answer = await record(call, subject, [[gate, status]], exec === undefined ? 'snuff' : 'exec');
  return { ...answer, ok: status === 'pass', facts: { ...answer.facts, checks: rows } };
}

export async function runGate(call: VerbCall): Promise<VerbResult> {
  const { status, exec, source } = call.flags;
  if (!call.positionals[0]) throw new UserError(`name a gate, as in ${call.command} run-gate ci`);
  const gate = checkName(call.positionals[0]);
  readPolicy(call.repo);
  if (exec !== undefined && (status !== undefined || gate === SIGN_OFF || !exec.trim())) {
    throw new UserError(`--exec takes a command, and goes with neither --status nor ${SIGN_OFF}`);
  }
  const isClaim = exec === undefined && (status !== undefined || source !== undefined || gate === SIGN_OFF);
  return isClaim ? claim(call, [[gate, oneOf('--status', status ?? 'pass', STATUSES)]]) : runAndRecord(call, gate);
}
