import Module from 'node:module';
import { basename } from 'node:path';
import vm from 'node:vm';
import { getOrMake } from '../runtime/model/get-or-make.js';
import { DISCOVERY, moduleNameOf, SHARED, TEST_WORD } from '../runtime/model/reads.js';
import { noteRead } from './files.js';
import type { Reads } from './session.js';
import { UsedExports } from './used-exports.js';
import { watchingExports } from './watch-exports.js';
import { type Foreign, wrap } from './wrap.js';

const PLUGIN_NAME = 'snuff';
const ADD_PLUGIN = Symbol.for('snuff');

/** A module hook that gives Vitest a Vite whose servers have our plugin. It may be run from its text, in a thread. */
function resolveVite(specifier: string, context: Foreign, next: Foreign): Foreign {
  const found = next(specifier, context);
  if (specifier !== 'vite' || !context.parentURL?.includes('/node_modules/vitest/')) return found;
  const redirect = ({ url }: { url: string }): Foreign => {
    const from = `from ${JSON.stringify(url)};`;
    const withPlugin = (name: string): string =>
      `export const ${name} = (config, ...rest) => vite.${name}(globalThis[Symbol.for("snuff")](config, vite), ...rest);`;
    const source = `import * as vite ${from} export * ${from} ${withPlugin('createServer')} ${withPlugin('resolveConfig')}`;
    return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
  };
  return found.then ? found.then(redirect) : redirect(found);
}

/** Whether one test file's result could depend on which others run. */
function isOneUnit({ projects, config }: Foreign): boolean {
  const sharesWorkers = ({ config }: Foreign): boolean => {
    const pool = config.poolOptions?.[config.pool] ?? {};
    const isIsolated = /^(?:forks|threads)$/.test(config.pool) && (pool.isolate ?? config.isolate) !== false;
    return !isIsolated || pool.singleFork || pool.singleThread;
  };
  const hasThresholds = config.coverage.enabled && Object.keys(config.coverage.thresholds || {}).length > 0;
  return hasThresholds || !!config.shard || projects.some(sharesWorkers);
}

/** A browser, tsc and the optimizer's bundles are all out of sight. */
function hidesReads({ config }: Foreign): boolean {
  const optimizers: Foreign[] = Object.values(config.deps?.optimizer ?? {});
  return (
    config.browser?.enabled ||
    config.typecheck?.enabled ||
    optimizers.some((one) => one?.enabled && one.include?.length)
  );
}

function namesItsTests({ config }: Foreign): boolean {
  const isNamed = (pattern: string): boolean =>
    !/\{[^}]*\//.test(pattern) && TEST_WORD.test(basename(pattern).replace(/\{test,spec\}|\{spec,test\}/, 'test'));
  return (
    !config.includeSource?.length && config.include.every((pattern: string) => pattern[0] === '!' || isNamed(pattern))
  );
}

/** Keeps the passes of the other files when one fails. An error outside every test could be any file's. */
function verdictReporter(reads: Reads, vitest: Foreign, runs: Map<string, number>, used: UsedExports): object {
  const measureApart = (): void => {
    for (const name of ['generateCoverage', 'reportCoverage'])
      wrap(vitest.coverageProvider, name, (call, args) => reads.during(DISCOVERY, async () => call(...args)));
  };
  return {
    onTestRunStart: measureApart,
    onTestRunEnd(modules: Foreign[], errors: unknown[]) {
      if (reads.session.passed) used.record();
      for (const one of errors.length > 0 ? [] : modules) {
        const part = reads.inRepo(one.moduleId) ?? '';
        if (one.state() === 'passed') runs.set(part, (runs.get(part) ?? 0) - 1);
        if (runs.get(part) === 0) reads.note('passed', '', part);
      }
    },
  };
}

function leaveOutPassed(
  reads: Reads,
  project: Foreign,
  vitest: Foreign,
  runs: Map<string, number>,
  used: UsedExports,
): void {
  wrap(project, 'globTestFiles', async (call, args) => {
    reads.isStarting = false;
    const found: Foreign = await reads.during(DISCOVERY, () => call(...args));
    reads.note(namesItsTests(project) ? 'named' : 'unnamed');
    if (vitest.projects.some(hidesReads)) reads.note('all', '', SHARED);
    if (!reads.session.passed || isOneUnit(vitest) || vitest.projects.some(hidesReads)) {
      reads.note('whole');
      return found;
    }
    const passed = reads.passedParts();
    const partOf = (file: string): string => reads.inRepo(file) ?? file;
    for (const part of await used.spared(found.testFiles.map(partOf))) passed.add(part);
    const testFiles = found.testFiles.filter((file: string) => {
      const part = partOf(file);
      reads.note('found', '', part);
      if (passed.has(part)) vitest.config.passWithNoTests = true;
      else runs.set(part, (runs.get(part) ?? 0) + 1);
      return !passed.has(part);
    });
    return { ...found, testFiles };
  });
}

function plugin(reads: Reads, runs: Map<string, number>, instances: Map<unknown, UsedExports>, vite: Foreign): object {
  return {
    name: PLUGIN_NAME,
    enforce: 'post',
    // Vite has these read by native code.
    configResolved({ configFileDependencies }: Foreign) {
      for (const path of configFileDependencies) noteRead(reads, 'file', path, SHARED);
    },
    resolveId: {
      order: 'pre',
      // An import has to be found even if it is mocked or never run. If it is not found, a new file may mend that.
      handler: (id: string) => reads.note('name', moduleNameOf(id), SHARED),
    },
    configureVitest({ project, vitest }: Foreign) {
      const used = getOrMake(instances, vitest, () => {
        const made = new UsedExports(reads, vitest, vite.parseAst);
        vitest.config.reporters.push(verdictReporter(reads, vitest, runs, made));
        return made;
      });
      leaveOutPassed(reads, project, vitest, runs, used);
    },
  };
}

/** For Vitest's main process. */
export function observeVitest(reads: Reads): void {
  reads.ownCode = /\/node_modules\/(?:vite|vitest|vite-node|rolldown-vite|@vitest\/[\w-]+)\//;
  reads.harmlessAddons = new RegExp(`${reads.harmlessAddons.source}|rolldown`);
  const [runs, instances] = [new Map<string, number>(), new Map<unknown, UsedExports>()];
  reads.isStarting = true;
  Reflect.set(globalThis, ADD_PLUGIN, (config: Foreign, vite: Foreign) => {
    const { plugins = [] } = config;
    if (plugins.some((one: Foreign) => one?.name === PLUGIN_NAME)) return config;
    return { ...config, plugins: [...plugins, plugin(reads, runs, instances, vite)] };
  });
  // An older Vitest never says when it has started, so what its global set-up bundles would go unseen.
  process.once('exit', () => !reads.isStarting || reads.note('all', '', SHARED));
  const { registerHooks, register } = Module as Foreign;
  if (registerHooks) registerHooks({ resolve: resolveVite });
  else register?.(`data:text/javascript,${encodeURIComponent(`export const resolve = ${resolveVite}`)}`);
}

/** For every process of Vitest. The main one reads the modules, and whoever needs one evaluates its text. */
export function observeVitestModules(reads: Reads): void {
  let first: string | undefined;
  reads.running = () => {
    const file = (globalThis as Foreign).__vitest_worker__?.filepath;
    const part = file && (reads.inRepo(file) ?? file);
    first ??= part;
    if (part) reads.note(part === first ? 'ran' : 'whole', '', part);
    return part;
  };
  for (const name of ['runInThisContext', 'runInContext']) {
    wrap(vm, name, (call, args) => {
      const id = args.at(-1)?.filename;
      if (!id?.startsWith('/')) return call(...args);
      let watched: Foreign;
      try {
        const start = call(...args);
        watched = watchingExports(reads, args[0], id, start);
        return watched ?? start;
      } finally {
        if (!watched) noteRead(reads, 'file', id.replace(/\?.*/s, ''), reads.part);
      }
    });
  }
}
