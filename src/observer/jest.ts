import Module from 'node:module';
import { DISCOVERY, moduleNameOf, SHARED } from '../runtime/model/reads.js';
import { noteRead } from './files.js';
import { IGNORED, type Reads } from './session.js';
import { before, type Foreign, wrap } from './wrap.js';

const JEST_ENTRY = /\/node_modules\/(jest-[\w-]+|@jest\/\w+)\/build\/index\.js$/;
const LOADS = ['requireInternalModule', 'requireModule', 'requireActual', 'unstable_importModule'];

/** A worker runs one test file after another, each in a runtime of its own. */
function observeRuntime(reads: Reads, Runtime: Foreign): void {
  let running: string | undefined;
  reads.running = () => running;
  for (const name of LOADS) {
    before(Runtime.prototype, name, (_, { _testPath: file, isTornDown }) => {
      if (!file || isTornDown) return;
      running = reads.inRepo(file) ?? file;
      reads.note('ran');
    });
  }
  before(Runtime.prototype, 'teardown', () => {
    running = undefined;
  });
}

function leaveOutPassed(reads: Reads, SearchSource: Foreign): void {
  const passed = reads.passedParts();
  wrap(SearchSource?.prototype, 'getTestPaths', async (call, args) => {
    const [{ collectCoverage, coverageThreshold, shard }] = args;
    const found = await call(...args);
    if (shard || (collectCoverage && Object.keys(coverageThreshold ?? {}).length > 0)) {
      reads.note('whole');
      return found;
    }
    const partOf = ({ path }: Foreign): string => reads.inRepo(path) ?? path;
    for (const test of found.tests) reads.note('found', '', partOf(test));
    return { ...found, tests: found.tests.filter((test: Foreign) => !passed.has(partOf(test))) };
  });
}

/** A file that is in several projects runs once in each. */
function observeVerdicts(reads: Reads, TestRunner: Foreign): void {
  before(TestRunner.prototype, 'runTests', ([tests], runner) => {
    const runs = new Map<string, number>();
    for (const { path } of tests) runs.set(path, (runs.get(path) ?? 0) + 1);
    runner.on?.('test-file-success', ([{ path }, { numFailingTests, testExecError, snapshot }]: Foreign[]) => {
      if (numFailingTests === 0 && !testExecError && !snapshot.unmatched) runs.set(path, (runs.get(path) ?? 0) - 1);
      if (runs.get(path) === 0) reads.note('passed', '', reads.inRepo(path) ?? path);
    });
  });
}

function observePackage(reads: Reads, name: string, exports: Foreign): void {
  const inPhase = (owner: Foreign, method: string, phase: string): void =>
    wrap(owner?.prototype, method, (call, args) => reads.during(phase, () => call(...args)));
  // Its crawler looks at every file. Which files there are is an input anyway.
  if (name === 'jest-haste-map') inPhase(exports.default, 'build', IGNORED);
  if (name === '@jest/reporters') inPhase(exports.CoverageReporter, 'onRunComplete', DISCOVERY);
  if (name === 'jest-runtime') observeRuntime(reads, exports.default);
  if (name === 'jest-resolve') {
    for (const method of ['findNodeModule', 'findNodeModuleAsync']) {
      wrap(exports.default, method, (call, args) => {
        const noteResult = (path: Foreign): void =>
          path ? noteRead(reads, 'exists', path, SHARED) : reads.note('name', moduleNameOf(args[0]), SHARED);
        const found = call(...args);
        if (found?.then) found.then(noteResult, () => undefined);
        else noteResult(found);
        return found;
      });
    }
  }
  if (!reads.session.passed) return;
  if (name === '@jest/core') leaveOutPassed(reads, exports.SearchSource);
  if (name === 'jest-runner') observeVerdicts(reads, exports.default);
}

/** For every process of Jest. */
export function observeJest(reads: Reads, isMain: boolean): void {
  reads.ownCode = /\/node_modules\/(?:jest[\w-]*|@jest\/[\w-]+)\//;
  reads.manifestReaders = /\/node_modules\/(?:jest-resolve|@babel\/core|gensync|browserslist|ts-jest|typescript)\//;
  reads.harmlessAddons = new RegExp(`${reads.harmlessAddons.source}|resolver`);
  // Before Jest sets its own code, one is set only by a test file that went on after it had passed.
  if (isMain) process.once('exit', () => process.exitCode && reads.note('all', '', SHARED));
  const hasPasses = isMain && reads.session.passed && [...reads.passedParts()].some(Boolean);
  if (hasPasses && !process.argv.includes('--passWithNoTests')) process.argv.splice(2, 0, '--passWithNoTests=true');
  wrap(Module.prototype, 'load', (call, args, module) => {
    // Node loads a transformer or a plugin once, for all the tests of a worker.
    noteRead(reads, 'file', args[0], SHARED);
    const result = call(...args);
    const name = JEST_ENTRY.exec(args[0])?.[1];
    if (name) observePackage(reads, name, module.exports);
    return result;
  });
}
