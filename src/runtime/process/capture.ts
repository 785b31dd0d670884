import { endTrace } from '../state/trace.js';
import { childEnvironment, type Environment } from './environment.js';
import { signalGroup } from './signal-group.js';

export interface CaptureOptions {
  cwd: string;
  env?: Environment;
  input?: string | Buffer;
  timeoutMs?: number;
  /** It gets no terminal to prompt on, and the timeout ends its children too. */
  detached?: boolean;
}

export interface Captured {
  /** Null after a signal or the timeout, and 127 when the program could not start. */
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs a short-lived program for its output. The user's own commands go through `Supervisor`. */
export async function capture(argv: string[], options: CaptureOptions): Promise<Captured> {
  // A trace cannot tell what another program looked at.
  endTrace();
  // Loaded here because it costs several milliseconds, and a run with nothing to do spawns nothing.
  const { spawn } = await import('node:child_process');
  const [program = '', ...args] = argv;
  const child = spawn(program, args, {
    cwd: options.cwd,
    detached: options.detached,
    env: childEnvironment(options.env),
    stdio: [options.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  });
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  child.stdout?.on('data', (chunk) => stdout.push(chunk));
  child.stderr?.on('data', (chunk) => stderr.push(chunk));
  // A program may exit without reading its input; its exit code tells the story.
  child.stdin?.on('error', () => {}).end(options.input);
  const giveUp = (): void => {
    child.kill('SIGKILL');
    if (options.detached && child.pid) signalGroup(child.pid, 'SIGKILL');
    // Its own children may still hold the pipes.
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const timer = options.timeoutMs === undefined ? undefined : setTimeout(giveUp, options.timeoutMs);
  const code = await new Promise<number | null>((resolve) =>
    child.on('error', () => resolve(127)).on('close', resolve),
  );
  clearTimeout(timer);
  return { code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
}
