import { GENERIC_STACKS } from './generic.js';
import { go } from './go.js';
import { ios } from './ios.js';
import { javascript, typescript } from './javascript.js';
import { python } from './python.js';
import { rails, ruby } from './ruby.js';
import { rust } from './rust.js';
import type { Stack } from './stack.js';

export const STACKS: Stack[] = [typescript, javascript, python, rust, go, rails, ruby, ios, ...GENERIC_STACKS];

export function stacksNamed(names: string[]): Stack[] {
  return STACKS.filter((stack) => names.includes(stack.name));
}
