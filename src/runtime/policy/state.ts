import type { Repo } from '../git/repo.js';
import { messageOf, UserError } from '../model/user-error.js';
import { readBytes, statOf } from '../state/disk.js';
import { writeWhole } from '../state/write-whole.js';
import { hasPolicy, policyCommand, stateFile } from './home.js';
import { withPolicyLock } from './journal.js';
import { FORMAT_VERSION, isName, MODES, type Policy, TOOLS } from './model.js';

/** The place of the first entry that is wrong, such as `actions.push`. */
function flawIn(key: string, map: unknown, accepts: (value: never, name: never) => unknown): string | undefined {
  if (map?.constructor !== Object) return key;
  const flawed = Object.entries(map).find(([name, value]) => !accepts(value as never, name as never));
  return flawed && `${key}.${flawed[0]}`;
}

// By hand, because the schema library is with the parsers, which a guarded call has no time to load.
function problemOf({ version, actions, phases, phase, phase_gates, hooks }: Policy): string | undefined {
  const isList = (names: unknown): boolean => Array.isArray(names) && names.every(isName);
  const isHook = (hook: Policy['hooks']['git'], tool: never): unknown =>
    TOOLS.includes(tool) && typeof hook?.dir === 'string' && MODES.includes(hook.mode);
  if (version !== FORMAT_VERSION) return `"version" must be the number ${FORMAT_VERSION}`;
  const list = flawIn('actions', actions, isList) ?? flawIn('phase_gates', phase_gates, isList);
  if (list) return `"${list}" must be ${list.includes('.') ? 'a list' : 'a map of lists'} of plain gate names`;
  if (!isList(phases) || (phases.length > 0 && !phases.includes(`${phase}`))) {
    return '"phases" must be a list of names, and "phase" one of them';
  }
  const hook = flawIn('hooks', hooks, isHook);
  return hook && `"${hook}" must give git, gh or gog a "dir" and a "mode", enforced or observe`;
}

export function readPolicy(repo: Repo): Policy {
  const file = stateFile(repo);
  if (!statOf(file)) {
    throw new UserError(
      `${hasPolicy(repo) ? `${file} is gone` : 'this repo has no policy'}. Run ${policyCommand(repo)} init`,
    );
  }
  let problem: string | undefined;
  try {
    const policy: Policy = { phases: [], phase_gates: {}, ...JSON.parse(new TextDecoder().decode(readBytes(file))) };
    if (policy.version > FORMAT_VERSION)
      throw new UserError(`${file} is from a later release. Upgrade create-snuff-bins`);
    problem = problemOf(policy);
    if (!problem) return policy;
  } catch (error) {
    if (error instanceof UserError) throw error;
    problem = messageOf(error).replace(/\s+/g, ' ');
  }
  throw new UserError(`${file}: ${problem}. Fix the file, or delete it and run ${policyCommand(repo)} init`);
}

/** Reads, changes and writes the policy as one step. `initial` stands in where there is no file. */
export function updatePolicy(repo: Repo, change: (policy: Policy) => void, initial?: Policy): Promise<Policy> {
  return withPolicyLock(repo, () => {
    const policy = initial && !statOf(stateFile(repo)) ? initial : readPolicy(repo);
    change(policy);
    writeWhole(stateFile(repo), `${JSON.stringify(policy, null, 2)}\n`);
    return policy;
  });
}
