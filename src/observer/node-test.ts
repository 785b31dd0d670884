import { resolve } from 'node:path';
import { DISCOVERY } from '../runtime/model/reads.js';
import type { PartOfChild } from './children.js';
import { IGNORED, type Reads } from './session.js';

/** For the main process of `node --test`, which starts a process for each test file. */
export function observeNodeTest(reads: Reads): PartOfChild {
  const passed = reads.passedParts();
  const isWhole = process.execArgv.some((flag) => /^--test-(?:shard|coverage-(?:lines|branches|functions))/.test(flag));
  if (isWhole) reads.note('whole');
  // It lists the folders and reports the coverage. Any code of the repo that it runs is loaded by a flag.
  const runsOwnCode = process.execArgv.some((flag) => /^--test-(?:global-setup|reporter=[./])/.test(flag));
  if (!runsOwnCode) reads.running = () => DISCOVERY;
  return (options, child) => {
    const isTest = options.envPairs.some((pair: string) => pair.startsWith('NODE_TEST_CONTEXT='));
    const part = isTest ? reads.inRepo(resolve(options.cwd ?? '.', options.args.at(-1))) : undefined;
    if (!part || isWhole) return undefined;
    reads.note('found', '', part);
    if (passed.has(part)) {
      Object.assign(options, { file: '/bin/sh', args: ['sh', '-c', ':'] });
      return IGNORED;
    }
    reads.note('ran', '', part);
    // A test may end its process with 0 after another has failed.
    let hasFailure = false;
    child.once('spawn', () =>
      child.stdout?.on('data', (events: Buffer) => {
        hasFailure ||= events.includes('test:fail');
      }),
    );
    child.once('close', (code: number) => code === 0 && !hasFailure && reads.note('passed', '', part));
    return part;
  };
}
