// Built into bin/_lib/observer. Node loads it before a tool, and it logs which of the repo's files are read.
import Module from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { DISCOVERY } from '../runtime/model/reads.js';
import { observeChildren } from './children.js';
import { observeFiles } from './files.js';
import { takeSession } from './handover.js';
import { observeJest } from './jest.js';
import { observeNodeTest } from './node-test.js';
import { Reads, type Session } from './session.js';
import { observeVitest, observeVitestModules } from './vitest.js';

const TOOL = /\/node_modules\/(?:\.bin\/)?(vitest|jest|eslint|prettier|c8)(?:-cli)?(?:\/|$)/;

function observe(session: Session): void {
  // What a test starts is only that test's business, even if it is a runner.
  const isFree = !session.part && !session.runner;
  const script = process.argv[1]?.replace(/.*(?=\/node_modules\/)/s, '') ?? '';
  const tool = isFree && isMainThread ? TOOL.exec(script)?.[1] : undefined;
  if (tool === 'vitest' || tool === 'jest') session.runner = tool;
  const reads = new Reads(session);
  reads.note('seen', session.token);
  process.on('exit', () => reads.flush());
  observeFiles(reads);
  const isNodeTest = isFree && isMainThread && session.passed && process.execArgv.includes('--test');
  observeChildren(reads, isNodeTest ? observeNodeTest(reads) : undefined);
  if (tool === 'eslint' || tool === 'prettier') reads.ownCode = /\/node_modules\/(?:eslint|prettier|@humanfs\/node)\//;
  // It reads every source for its report.
  if (tool === 'c8') reads.running = () => DISCOVERY;
  if (session.runner === 'vitest' && !session.part) observeVitestModules(reads);
  if (tool === 'vitest') observeVitest(reads);
  if (session.runner === 'jest' && !session.part) observeJest(reads, tool === 'jest');
  Module.syncBuiltinESMExports();
}

const session = takeSession();
if (session) observe(session);
