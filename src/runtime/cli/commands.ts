// What a plain run of a phase does not need. It is a file of its own in the runtime, loaded only through `import()`.
export { refusalOf } from '../hooks/agent/skipped-hook.js';
export { shardOf } from '../plan/shard.js';
export { printHelp } from './help.js';
export { pushHook } from './hooks/push.js';
export { cleanSentinels } from './phases/clean.js';
export { explainDispatch, printPhaseHelp } from './phases/help.js';
export { watchChanged } from './phases/watch.js';
export { snuff } from './snuff.js';
