import { objectOf, type Payload } from './payload.js';

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

/** A subagent's session is its parent's. */
export function sessionOf(payload: Payload): string {
  return textOf(payload.parentAgentId ?? payload.session_id ?? payload.sessionId ?? payload.conversation_id) ?? '';
}

export function isSubagent(payload: Payload): boolean {
  return payload.hook_event_name === 'SubagentStop' || !!payload.parentAgentId;
}

/** A subagent is still at work in the background. The harness calls the hook again once that has ended. */
export function isUnderWay(payload: Payload): boolean {
  const isRunning = (task?: Payload): boolean => task?.type === 'subagent' && task.status === 'running';
  return !isSubagent(payload) && [payload.background_tasks].flat().map(objectOf).some(isRunning);
}

/** Whether a stop hook has sent the agent back in this turn already. Undefined when the harness does not say. */
export function isRepeat({
  stop_hook_active: active,
  loop_count: count,
  hook_event_name: event,
}: Payload): boolean | undefined {
  // Gemini forgets it after any tool call.
  if (event === 'AfterAgent' && !active) return undefined;
  return typeof count === 'number' ? count > 0 : typeof active === 'boolean' ? active : undefined;
}
