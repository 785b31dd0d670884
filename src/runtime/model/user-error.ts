/** A problem that the user can mend. Its message names the cause and the next step, and is shown without a trace. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = 2,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What `read` gives, or `fallback` when it meets a file that does not parse. */
export function unlessBroken<T, F = undefined>(read: () => T, fallback?: F): T | F {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return fallback as F;
    throw error;
  }
}
