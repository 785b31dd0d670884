import type { Workspace } from '../fingerprint/workspace.js';
import { shellQuote } from '../model/shell-quote.js';
import { messageOf } from '../model/user-error.js';
import { someOf } from '../report/some-of.js';
import { endTrace } from '../state/trace.js';
import { findGaps, type Gap } from './decide.js';
import { hasPolicy, policyCommand } from './home.js';
import { CI_GATE, SIGN_OFF } from './model.js';
import { readPolicy } from './state.js';
import { asPushed, subjectOf } from './subject.js';

export interface Advice extends Omit<Gap, 'flag'> {
  command: string;
  /** The gap and the command, as a sentence. */
  message: string;
}

/** Whether the manifest has a gate or an app of that name. */
export function isDeclared({ project, apps }: Workspace, gate: string): boolean {
  return apps.has(gate) || project.gates.some(({ name }) => name === gate);
}

function verbFor(workspace: Workspace, { gate, flag, target }: Gap): string {
  const isImplied =
    !target || (!target.force && target.branch.startsWith('refs/tags/')) || target.branch === workspace.tree.branch;
  const reach = `${isImplied ? '' : ` --branch ${shellQuote(target.branch)}`}${target?.force ? ' --force' : ''}`;
  if (gate === SIGN_OFF) return `ok${reach}${flag}`;
  const verb = `run-gate ${shellQuote(gate)}`;
  if (gate === CI_GATE && workspace.project.manifest) return verb + flag;
  return isDeclared(workspace, gate) ? verb : `${verb} --exec COMMAND`;
}

export function adviceFor(workspace: Workspace, gap: Gap): Advice {
  const { flag, ...facts } = gap;
  const { gate, state, changed, checks, signed, target } = gap;
  const command = `${policyCommand(workspace.repo)} ${verbFor(workspace, gap)}`;
  const content = flag && ` for ${flag.replace(' --rev', 'commit').replace(' --staged', 'what is staged')}`;
  const detail = checks ? ` (no pass: ${someOf(checks)})` : changed?.length ? ` (changed: ${someOf(changed)})` : '';
  const run = command.endsWith(flag) ? 'Run' : 'Make the working tree match it, and run';
  const step = gate === SIGN_OFF ? 'Ask a person to run' : run;
  const lack = signed
    ? `does not cover a ${target?.force ? 'forced ' : ''}push to ${target?.branch}`
    : `is ${state}${content}${detail}`;
  return { ...facts, command, message: `${gate} ${lack}. ${step}: ${command}` };
}

/** Tells the person that there is work which cannot be pushed without them. */
export async function signOffNote(workspace: Workspace): Promise<string[]> {
  const { repo } = workspace;
  if (!hasPolicy(repo)) return [];
  // Receipts are read where the trace does not see it.
  endTrace();
  try {
    const gates = readPolicy(repo).actions.push?.filter((gate) => gate === SIGN_OFF) ?? [];
    const gaps = await findGaps(workspace, gates, [asPushed(workspace, subjectOf(workspace))]);
    return gaps.map((gap) => `a push waits for your sign-off. Run: ${adviceFor(workspace, gap).command}`);
  } catch (error) {
    return [messageOf(error)];
  }
}
