// What it takes to run checks. It is a file of its own in the runtime, loaded only through `import()`.
export { meetsBar } from '../plan/stored-bar.js';
export { runContent, runPlan } from './run-plan.js';
export { showRun } from './show-run.js';
export { resolveTargets } from './targets.js';
