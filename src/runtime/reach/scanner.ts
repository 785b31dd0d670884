// The part of the runtime that reads text. It loads only when a remembered reach no longer holds.
export { loadGraphOf } from './load-graph.js';
export { ReachFinder } from './reach-finder.js';
export { ScannedFiles } from './scanned-files.js';
