import { UserError } from '../model/user-error.js';
import type { Invocation } from './invocation.js';

export async function snuff(args: string[], invocation: Invocation): Promise<number> {
  throw new UserError(`${invocation.snuff} has no command "${args[0] ?? ''}"`);
}
