import { spawnSync } from 'node:child_process';
import { childEnvironment } from './environment.js';

/** Runs a program on our own stderr, and on our stdout if it `shows`. Returns its exit code, or null after a signal. */
export function runAttached([program = '', ...args]: string[], cwd: string, shows: boolean): number | null {
  const stdio = ['ignore', shows ? 'inherit' : 'ignore', 'inherit'] as const;
  return spawnSync(program, args, { cwd, env: childEnvironment(), stdio: [...stdio] }).status;
}
