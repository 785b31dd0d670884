import type { Detector } from './detector.js';
import { go } from './go.js';
import { javascript, typescript } from './javascript/index.js';
import { python } from './python/index.js';
import { rust } from './rust.js';

export const DETECTORS: Detector[] = [typescript, javascript, python, rust, go];
