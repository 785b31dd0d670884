import { UserError } from '../../model/user-error.js';
import { type Advice, adviceFor } from '../../policy/advice.js';
import { decide, findGaps } from '../../policy/decide.js';
import { logRuling, rule } from '../../policy/enforce.js';
import { logEvent } from '../../policy/journal.js';
import { checkName, gatesOf, MODES, type Policy } from '../../policy/model.js';
import { readPolicy, updatePolicy } from '../../policy/state.js';
import { asPushed, type Subject } from '../../policy/subject.js';
import { chosenSubject, oneOf, type VerbCall, type VerbResult } from './verb.js';

function gatesToLeave({ phase_gates }: Policy, phases: (string | undefined)[]): string[] {
  return phases.flatMap((phase) => (phase && gatesOf(phase_gates, phase)) || []);
}

export function requiredGates(policy: Policy, phases: (string | undefined)[] = [policy.phase]): string[] {
  return [...Object.values(policy.actions).flat(), ...gatesToLeave(policy, phases)];
}

async function subjectFor(call: VerbCall, isPush: boolean): Promise<Subject[]> {
  const subject = await chosenSubject(call);
  return [isPush ? asPushed(await call.open(), subject) : subject];
}

async function unmet(call: VerbCall, gates: string[], isPush = true): Promise<Advice[]> {
  const workspace = await call.open();
  return (await findGaps(workspace, gates, await subjectFor(call, isPush))).map((gap) => adviceFor(workspace, gap));
}

export async function status(call: VerbCall): Promise<VerbResult> {
  const policy = readPolicy(call.repo);
  const { goal, phase, phases, hooks } = policy;
  const gaps = await unmet(call, requiredGates(policy));
  // The actions of a tool that has no shim stop nothing.
  const names = Object.keys(policy.actions).filter(
    (action) => !(action.startsWith('gh-') && !hooks.gh) && !(action.startsWith('gog-') && !hooks.gog),
  );
  const actions = names.map((action) => decide(policy, action, gaps));
  const allowed = actions.every((action) => action.allowed);
  const lines = [
    ...(goal ? [`Goal: ${goal}`] : []),
    ...(phase ? [`Phase: ${phases.map((one) => (one === phase ? `[${one}]` : one)).join(' > ')}`] : []),
    ...actions.map(({ action, missing }) =>
      missing[0] ? `DENY   ${action}: needs ${missing.join(', ')}` : `ALLOW  ${action}`,
    ),
    ...gaps.map(({ message }) => message),
  ];
  return {
    ok: true,
    facts: { allowed, reason_code: allowed ? 'ok' : 'blocked', goal, phase, phases, actions, gaps },
    lines,
  };
}

export async function next(call: VerbCall): Promise<VerbResult> {
  const gaps = await unmet(call, requiredGates(readPolicy(call.repo)));
  const lines = gaps.length > 0 ? gaps.map(({ message }) => message) : ['Every gate is met.'];
  return { ok: true, facts: { reason_code: gaps.length > 0 ? 'blocked' : 'ok', gaps }, lines };
}

export async function can(call: VerbCall): Promise<VerbResult> {
  const { repo, flags, positionals, open } = call;
  if (!positionals[0]) throw new UserError(`name an action, as in ${call.command} can push`);
  const action = checkName(positionals[0]);
  const mode = oneOf('--mode', flags.mode ?? 'enforced', MODES);
  const ruling = await rule(
    repo,
    readPolicy(repo),
    { action, subjects: () => subjectFor(call, action === 'push') },
    open,
  );
  await logRuling(repo, ruling, mode, 'can');
  const headline = `${ruling.allowed ? 'ALLOW' : 'DENY'}  ${action} (${ruling.reason_code})`;
  return { ok: ruling.allowed || mode === 'observe', facts: { ...ruling, mode }, lines: [headline, ...ruling.next] };
}

/** Going forward takes the gates of every phase that is left behind. Going back takes none. */
export async function advancePhase(call: VerbCall): Promise<VerbResult> {
  const { repo, flags, command } = call;
  const policy = readPolicy(repo);
  const { phases, phase: from } = policy;
  const at = phases.indexOf(`${from}`);
  const to = flags.to ?? phases[at + 1];
  const target = phases.indexOf(`${to}`);
  const gaps = target > at ? await unmet(call, gatesToLeave(policy, phases.slice(at, target)), false) : [];
  const problems = gaps.map(({ message }) => message);
  if (at < 0) problems.push(`Phases are off. Run: ${command} init --phases standard`);
  else if (target < 0) problems.push(to ? `The phases are ${phases.join(', ')}` : `${from} is the last phase`);
  if (problems.length === 0) {
    await updatePolicy(repo, (latest) => {
      if (latest.phase === from) latest.phase = to;
      else problems.push(`The phase has become ${latest.phase} meanwhile`);
    });
  }
  const ok = problems.length === 0;
  const facts = {
    reason_code: ok ? 'phase_advanced' : 'advance_phase_failed',
    from,
    to,
    missing: gaps.map(({ gate }) => gate),
  };
  await logEvent(repo, 'phase', facts);
  return {
    ok,
    facts: { ...facts, next: problems },
    lines: ok ? [`Phase: ${from} > ${to}`] : [facts.reason_code, ...problems],
  };
}
