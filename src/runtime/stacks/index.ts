import type { Stack } from './stack.js';

export const STACKS: Stack[] = [];

export function stacksNamed(names: string[]): Stack[] {
  return STACKS.filter((stack) => names.includes(stack.name));
}
