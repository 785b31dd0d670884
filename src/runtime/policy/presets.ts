import { UserError } from '../model/user-error.js';
import { GH_ACTIONS } from './calls/gh.js';
import { GOG_ACTIONS } from './calls/gog.js';
import { CI_GATE, checkName, FORMAT_VERSION, type GateLists, type Policy, SIGN_OFF } from './model.js';

const PHASE_PRESETS = new Map([
  ['minimal', 'implement,ship'],
  ['standard', 'plan,implement,review,ship'],
  ['full', 'intake,spike,plan,implement,verify,review,ship'],
]);

interface Choices {
  goal?: string;
  profile?: string;
  phases?: string;
  'action-gate'?: string[];
  'phase-gate'?: string[];
}

export function defaultPolicy(hasApps: boolean): Policy {
  const shipping = hasApps ? [CI_GATE, SIGN_OFF] : [SIGN_OFF];
  const outward = `${GH_ACTIONS} ${GOG_ACTIONS}`.split(' ').map((action) => [action, [SIGN_OFF]]);
  return {
    version: FORMAT_VERSION,
    actions: { commit: [], push: shipping, merge: shipping, ...Object.fromEntries(outward) },
    phases: [],
    phase_gates: { implement: [hasApps ? CI_GATE : 'tests-pass'], review: [SIGN_OFF] },
    hooks: {},
  };
}

function namesIn(list: string): string[] {
  return [...new Set(list.split(',').flatMap((name) => name.trim() || []))].map(checkName);
}

/** Lists given twice for one name add up, so that a second flag cannot quietly drop a gate. */
function gateLists(flag: string, given: string[] = []): GateLists {
  const lists = new Map<string, string>();
  for (const pair of given) {
    const [, name, gates] = /^\s*([^=]*?)\s*=(.*)/s.exec(pair) ?? [];
    if (!name) throw new UserError(`--${flag} takes NAME=GATE,GATE, not ${JSON.stringify(pair)}`);
    lists.set(checkName(name), `${lists.get(name) ?? ''},${gates}`);
  }
  return Object.fromEntries([...lists].map(([name, gates]) => [name, namesIn(gates)]));
}

/** Checks the flags at once, and returns the change that they make. Whatever they do not name stays. */
export function changeFor(choices: Choices, hasApps: boolean): (policy: Policy) => void {
  const { goal, profile, phases: preset } = choices;
  if (profile !== undefined && profile !== 'pi-mono')
    throw new UserError(`no profile is named "${profile}". Use pi-mono`);
  const phases = namesIn(PHASE_PRESETS.get(`${preset}`) ?? /^custom=(.*)/s.exec(`${preset}`)?.[1] ?? '');
  if (preset !== undefined && phases.length === 0) {
    throw new UserError('--phases takes minimal, standard, full or custom=a,b,c');
  }
  const actions = gateLists('action-gate', choices['action-gate']);
  const phaseGates = gateLists('phase-gate', choices['phase-gate']);
  return (policy) => {
    if (profile) {
      const { actions: defaults, phase_gates } = defaultPolicy(hasApps);
      Object.assign(policy.actions, { commit: defaults.push, push: defaults.push, merge: defaults.merge });
      Object.assign(policy.phase_gates, phase_gates, { plan: ['plan-approved'], verify: ['lint-pass'] });
      policy.profile = profile;
    }
    policy.goal = goal ?? policy.goal;
    Object.assign(policy.actions, actions);
    Object.assign(policy.phase_gates, phaseGates);
    if (preset) Object.assign(policy, { phases, phase: phases.find((one) => one === policy.phase) ?? phases[0] });
    const stray = Object.keys(phaseGates).find((name) => !policy.phases.includes(name));
    if (stray) throw new UserError(`no phase is named "${stray}". Add it with --phases`);
  };
}
