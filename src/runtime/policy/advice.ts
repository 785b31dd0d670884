import type { Workspace } from '../fingerprint/workspace.js';
import { shellQuote } from '../model/shell-quote.js';
import { someOf } from '../report/some-of.js';
import type { Gap } from './decide.js';
import { policyCommand } from './home.js';
import { CI_GATE, SIGN_OFF } from './model.js';

export interface Advice extends Omit<Gap, 'flag'> {
  command: string;
  /** The gap and the command, as a sentence. */
  message: string;
}

/** Whether the manifest has a gate or an app of that name. */
export function isDeclared({ project, apps }: Workspace, gate: string): boolean {
  return apps.has(gate) || project.gates.some(({ name }) => name === gate);
}

function verbFor(workspace: Workspace, { gate, flag }: Gap): string {
  if (gate === SIGN_OFF) return `ok${flag}`;
  const verb = `run-gate ${shellQuote(gate)}`;
  if (gate === CI_GATE && workspace.project.manifest) return verb + flag;
  return isDeclared(workspace, gate) ? verb : `${verb} --exec COMMAND`;
}

export function adviceFor(workspace: Workspace, gap: Gap): Advice {
  const { flag, ...facts } = gap;
  const { gate, state, changed, checks } = gap;
  const command = `${policyCommand(workspace.repo)} ${verbFor(workspace, gap)}`;
  const content = flag && ` for ${flag.replace(' --rev', 'commit').replace(' --staged', 'what is staged')}`;
  const detail = checks ? ` (no pass: ${someOf(checks)})` : changed?.length ? ` (changed: ${someOf(changed)})` : '';
  const run = command.endsWith(flag) ? 'Run' : 'Make the working tree match it, and run';
  const step = gate === SIGN_OFF ? 'Ask a person to run' : run;
  return { ...facts, command, message: `${gate} is ${state}${content}${detail}. ${step}: ${command}` };
}
