import { CHECKS_APP, type ToolDescriptor } from '../tool.js';

/** Bytecode that is checked by hash cannot outlive an edit made in the same second. */
export const COMPILEALL_ARGS = ['-m', 'compileall', '-q', '-f', '--invalidation-mode', 'checked-hash'];

export const compileall: ToolDescriptor = {
  name: 'compileall',
  commands: ['compileall'],
  traits: () => ({ ...CHECKS_APP, writes: ['__pycache__/'] }),
};
