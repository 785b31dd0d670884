export const AGENTS = ['claude', 'codex', 'cursor', 'gemini', 'copilot', 'opencode'] as const;
export type Agent = (typeof AGENTS)[number];

/** Read without the other flags, which may be wrong. */
export function agentIn(args: string[]): Agent {
  return AGENTS.find((name) => args.some((arg) => arg.replace('--agent=', '') === name)) ?? 'claude';
}
