import { isTerminal } from '../../report/terminal.js';

const PATIENCE_MS = 2000;
const MOST_CHARACTERS = 64 << 20;

/** What a harness sends to a hook. Nothing in it can be relied on to be there, or to have its documented type. */
export type Payload = Record<string, unknown>;

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

/** An object, or JSON text that holds one. */
export function objectOf(value: unknown): Payload | undefined {
  try {
    // `trim` also drops a byte-order mark.
    const parsed = typeof value === 'string' ? JSON.parse(value.trim()) : value;
    return parsed && typeof parsed === 'object' ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Reads stdin until it holds a whole object, ends or falls silent. Anything invalid is an empty payload. */
export function readPayload(): Promise<Payload> {
  return new Promise((resolve) => {
    if (isTerminal(0)) return resolve({});
    let text = '';
    // On a busy machine a timer can fire before what has arrived is read.
    const giveUp = (): unknown => setImmediate(resolve, {});
    const silence = setTimeout(giveUp, PATIENCE_MS);
    setTimeout(giveUp, 3 * PATIENCE_MS);
    process.stdin
      .setEncoding('utf8')
      .on('data', (chunk: string) => {
        silence.refresh();
        if (text.length < MOST_CHARACTERS) text += chunk;
        const payload = chunk.trimEnd().endsWith('}') && objectOf(text);
        if (payload) resolve(payload);
      })
      .on('end', giveUp)
      .on('error', giveUp);
  });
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

/** All of a payload that a green answer depends on. */
export function placeOf(payload: Payload): unknown {
  return [
    payload.cwd,
    payload.workspace_roots,
    sessionOf(payload),
    payload.permission_mode,
    payload.transcript_path,
    isSubagent(payload),
    isUnderWay(payload),
  ];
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
