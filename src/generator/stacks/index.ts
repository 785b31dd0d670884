import type { Detector } from './detector.js';
import { go } from './go.js';
import { ios } from './ios/index.js';
import { javascript, typescript } from './javascript/index.js';
import { python } from './python/index.js';
import { rails, ruby } from './ruby/index.js';
import { rust } from './rust.js';

export const DETECTORS: Detector[] = [typescript, javascript, python, rust, go, rails, ruby, ios];
