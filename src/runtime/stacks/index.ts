import { go } from './go.js';
import { javascript, typescript } from './javascript.js';
import { python } from './python.js';
import { rust } from './rust.js';
import type { Stack } from './stack.js';

export const STACKS: Stack[] = [typescript, javascript, python, rust, go];

export function stacksNamed(names: string[]): Stack[] {
  return STACKS.filter((stack) => names.includes(stack.name));
}
