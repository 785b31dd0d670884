// What a plain run of a phase does not need. It is a file of its own in the runtime, loaded only through `import()`.
export { shardOf } from '../apps/shard.js';
export { cleanSentinels } from './clean.js';
export { explainDispatch, printPhaseHelp } from './phase-help.js';
export { pushHook } from './push-hook.js';
export { snuff } from './snuff.js';
export { printHelp } from './snuff-help.js';
export { watchChanged } from './watch.js';
