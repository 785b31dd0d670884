// What it takes to run checks. It is a file of its own in the runtime, loaded only through `import()`.
export { refuseConflicts } from '../pipeline/conflicts.js';
export { changedSelection, workOnPaths } from '../plan/changed-work.js';
export { meetsBar } from '../plan/meets-bar.js';
export { runAndShow } from './show-run.js';
export { resolveNames, resolveTargets } from './targets.js';
