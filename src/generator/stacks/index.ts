import type { Detector } from './detector.js';

export const DETECTORS: Detector[] = [];
