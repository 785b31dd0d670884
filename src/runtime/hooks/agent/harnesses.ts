import { suggest } from '../../model/suggest.js';
import { UserError } from '../../model/user-error.js';
import { AGENTS, type Agent } from './agents.js';
import type { Payload } from './payload.js';

/** What differs between harnesses when a hook runs. Each answer is the one JSON object on stdout. */
export interface Harness {
  /** The file in the repo that wires our hooks. */
  settings: string;
  /** What the harness allows a hook whose entry gives no timeout. */
  defaultSeconds: number;
  /** How many of its timeout's units make a second. */
  perSecond: number;
  /** Sends the agent back. */
  block(reason: string): object;
  /** Refuses a tool call. */
  deny(reason: string): object;
  /** Speaks to the person. Absent where the harness has no way to. */
  tell?(message: string): object;
  /** Adds to the result of an edit. */
  feedback?(text: string): object;
}

const feedbackOn = (hookEventName: string) => (additionalContext: string) => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

const denial = (permissionDecisionReason: string) => ({ permissionDecision: 'deny', permissionDecisionReason });

const claude: Harness = {
  settings: '.claude/settings.json',
  defaultSeconds: 600,
  perSecond: 1,
  block: (reason) => ({ decision: 'block', reason }),
  deny: (reason) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...denial(reason) } }),
  tell: (systemMessage) => ({ systemMessage }),
  feedback: feedbackOn('PostToolUse'),
};

export const HARNESSES: Record<Agent, Harness> = {
  claude,
  codex: { ...claude, settings: '.codex/hooks.json' },
  cursor: {
    settings: '.cursor/hooks.json',
    // Its documentation gives none.
    defaultSeconds: 60,
    perSecond: 1,
    block: (reason) => ({ followup_message: reason }),
    deny: claude.deny,
  },
  gemini: {
    ...claude,
    settings: '.gemini/settings.json',
    defaultSeconds: 60,
    perSecond: 1000,
    deny: claude.block,
    feedback: feedbackOn('AfterTool'),
  },
  copilot: {
    ...claude,
    settings: '.github/hooks/snuff.json',
    defaultSeconds: 30,
    deny: denial,
    tell: undefined,
    feedback: (additionalContext) => ({ additionalContext }),
  },
  // It has no hooks of its own kind, so a plugin of ours calls these.
  opencode: { ...claude, settings: '.opencode/plugins/snuff.js', deny: claude.block },
};

export function agentNamed(name: string): Agent {
  if (AGENTS.includes(name as Agent)) return name as Agent;
  throw new UserError(`unknown agent "${name}". ${suggest(name, [...AGENTS])}`);
}

/** Cursor also runs the hooks in Claude's settings, and may read either dialect there. */
export function harnessOf(agent: Agent, payload: Payload): Harness {
  if (agent !== 'claude' || !payload.cursor_version) return HARNESSES[agent];
  return { ...claude, block: (reason) => ({ ...claude.block(reason), ...HARNESSES.cursor.block(reason) }) };
}
