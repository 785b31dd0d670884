import { javascript, typescript } from './javascript.js';
import type { Stack } from './stack.js';

export const STACKS: Stack[] = [typescript, javascript];

export function stacksNamed(names: string[]): Stack[] {
  return STACKS.filter((stack) => names.includes(stack.name));
}
