// Everything beyond answering "unchanged". It is a file of its own in the runtime, loaded only through `import()`.
export { shardOf } from '../apps/shard.js';
export { meetsBar } from '../apps/stored-bar.js';
export { cleanSentinels } from './clean.js';
export { explainDispatch, printPhaseHelp } from './phase-help.js';
export { pushHook } from './push-hook.js';
export { runContent, runPlan } from './run-plan.js';
export { showRun } from './show-run.js';
export { snuff } from './snuff.js';
export { printHelp } from './snuff-help.js';
export { resolveTargets } from './targets.js';
export { watchChanged } from './watch.js';
