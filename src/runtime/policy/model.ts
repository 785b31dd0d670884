import { UserError } from '../model/user-error.js';

/** Of state.json, and of each receipt and event. */
export const FORMAT_VERSION = 1;

export const SIGN_OFF = 'human-signoff';
export const CI_GATE = 'ci';

export const TOOLS = ['git', 'gh', 'gog'] as const;
export type Tool = (typeof TOOLS)[number];

export const MODES = ['enforced', 'observe'] as const;
export type Mode = (typeof MODES)[number];

export type GateLists = Record<string, string[]>;

/** state.json. Keys that we do not know are kept. */
export interface Policy {
  version: number;
  goal?: string;
  profile?: string;
  /** The gates that each action needs. An action that is not here is denied. */
  actions: GateLists;
  phases: string[];
  phase?: string;
  /** The gates that it takes to leave each phase. */
  phase_gates: GateLists;
  /** `dir` is relative to the policy's folder, or absolute. */
  hooks: Partial<Record<Tool, { mode: Mode; dir: string }>>;
}

export function gatesOf(lists: GateLists, name: string): string[] | undefined {
  return Object.hasOwn(lists, name) ? lists[name] : undefined;
}

/** A slash is allowed because the gates of an included manifest have one. */
export function isName(name: unknown): name is string {
  return typeof name === 'string' && /^(?![./ -])(?!.*(\.\.| $))[^\p{C},=\\]{1,80}$/u.test(name);
}

export function checkName(name: string): string {
  if (isName(name)) return name;
  const rule = 'Use up to 80 characters, starting with a letter or digit, and no "..", "," or "="';
  throw new UserError(`${JSON.stringify(name)} is not a valid name. ${rule}`);
}
