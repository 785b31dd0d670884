import type { Detector } from './detector.js';
import { GENERIC_DETECTORS } from './generic/index.js';
import { go } from './go/index.js';
import { ios } from './ios/index.js';
import { javascript, typescript } from './javascript/index.js';
import { python } from './python/index.js';
import { rails, ruby } from './ruby/index.js';
import { rust } from './rust/index.js';

export const DETECTORS: Detector[] = [typescript, javascript, python, rust, go, rails, ruby, ios, ...GENERIC_DETECTORS];

/** The folder under templates/ that has a stack's steps. */
export function templatesOf(stack: string): string {
  return GENERIC_DETECTORS.some((detector) => detector.stack === stack) ? 'generic' : stack;
}
