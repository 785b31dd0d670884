/** Set in the agents' shells, and by our own stop hook. */
const AGENT_VARIABLES =
  'SNUFF_IN_HOOK AI_AGENT CLAUDECODE CODEX_THREAD_ID CURSOR_AGENT GEMINI_CLI COPILOT_CLI OPENCODE';

/** Advice on how to exempt something. An agent would follow it in place of doing the work, so only a person gets it. */
export function wayRound(advice: string): string {
  return AGENT_VARIABLES.split(' ').some((name) => process.env[name]) ? '' : `, or ${advice}`;
}
