import { fileURLToPath } from 'node:url';
import { GENERATOR } from './repo.js';
import { needs } from './toolchain.js';

export const AT_A_TERMINAL = needs('python3');

/**
 * The program and arguments that run a sh command on a pseudo-terminal, for `repo.run` or `repo.start`. Not `script`,
 * which on macOS has other flags and refuses the socket that Node gives it as stdin.
 */
export function inTerminal(command) {
  return ['python3', [fileURLToPath(new URL('terminal.py', import.meta.url)), 'sh', '-c', command]];
}

/** Runs the generator on a pseudo-terminal. Each turn waits for new output that matches, and then answers. */
export function converse(repo, flags, turns) {
  const env = { NODE: process.execPath, GENERATOR };
  const command = `stty rows 50 cols 120; exec "$NODE" "$GENERATOR" ${flags.join(' ')}`;
  const child = repo.start(...inTerminal(command), { stdin: 'pipe', env });
  const left = [...turns];
  let seen = '';
  child.stdout.on('data', (chunk) => {
    seen += chunk;
    if (!left[0]?.[0].test(seen)) return;
    const [, keys, before] = left.shift();
    seen = '';
    before?.();
    child.stdin.write(keys);
  });
  return child.done;
}
