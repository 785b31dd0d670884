import { bootsnapCache } from './bootsnap.js';
import { cargoCache } from './cargo.js';
import { GENERIC_CACHES } from './generic.js';
import { buildInfo, javascriptCaches } from './javascript.js';
import { pythonCaches } from './python.js';
import { swiftCache } from './swift.js';
import type { ToolCache } from './tool-cache.js';

export const TOOL_CACHES: ToolCache[] = [
  buildInfo,
  javascriptCaches,
  pythonCaches,
  cargoCache,
  bootsnapCache,
  swiftCache,
  ...GENERIC_CACHES,
];
