import { isTerminal } from '../../report/terminal.js';

const PATIENCE_MS = 2000;
const MOST_CHARACTERS = 64 << 20;

/** What a harness sends to a hook. Nothing in it can be relied on to be there, or to have its documented type. */
export type Payload = Record<string, unknown>;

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

/** What a green answer depends on: all of a payload but the agent's words, and the ids that change with each turn. */
export function placeOf(payload: Payload): unknown {
  return Object.entries(payload).filter(([key]) => /cwd|roots|session|conversation|mode|event|task|parent/i.test(key));
}
