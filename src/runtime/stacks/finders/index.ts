import type { Finder } from './finder.js';
import { GENERIC_FINDERS } from './generic.js';
import { goFinder } from './go.js';
import { iosFinder } from './ios.js';
import { finderFor } from './javascript.js';
import { pythonFinder } from './python.js';
import { railsFinder, rubyFinder } from './ruby.js';
import { rustFinder } from './rust.js';

export const FINDERS: Finder[] = [
  finderFor('typescript'),
  finderFor('javascript'),
  pythonFinder,
  rustFinder,
  goFinder,
  railsFinder,
  rubyFinder,
  iosFinder,
  ...GENERIC_FINDERS,
];
