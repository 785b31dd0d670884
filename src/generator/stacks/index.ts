import type { Detector } from './detector.js';
import { javascript, typescript } from './javascript/index.js';

export const DETECTORS: Detector[] = [typescript, javascript];
