import { GENERIC_LANGUAGES } from './generic.js';
import { go } from './go.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';
import { swift } from './swift.js';

export const LANGUAGES: Language[] = [javascript, python, go, rust, ruby, swift, ...GENERIC_LANGUAGES];

export function languagesOf(stacks: string[]): Language[] {
  return LANGUAGES.filter((language) => language.stacks.some((name) => stacks.includes(name)));
}
