import { fileURLToPath } from 'node:url';
import { needs } from './toolchain.js';

export const AT_A_TERMINAL = needs('python3');

/**
 * The program and arguments that run a sh command on a pseudo-terminal, for `repo.run` or `repo.start`. Not `script`,
 * which on macOS has other flags and refuses the socket that Node gives it as stdin.
 */
export function inTerminal(command) {
  return ['python3', [fileURLToPath(new URL('terminal.py', import.meta.url)), 'sh', '-c', command]];
}
