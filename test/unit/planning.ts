import type { Test } from 'tap';
import { WHOLE_TREE } from '../../src/runtime/fingerprint/gate-inputs.js';
import { failed, type Result, skipped } from '../../src/runtime/model/outcome.js';
import type { App, Gate } from '../../src/runtime/model/project.js';
import { cautiousTraits, type Traits } from '../../src/runtime/model/traits.js';
import { wholeApp } from '../../src/runtime/plan/app-tasks.js';
import { outcomeOf } from '../../src/runtime/plan/outcome-of.js';
import type { Selection } from '../../src/runtime/plan/selection.js';
import type { PlannedCheck, Task } from '../../src/runtime/plan/task.js';
import { TaskGraph } from '../../src/runtime/plan/task-graph.js';

const READER: Traits = { ...cautiousTraits('test'), keepsOrder: false, writes: [] };
const KNOWN_TOOLS: App['traits'] = {
  format: { ...READER, writesSources: true },
  lint: READER,
  build: { ...READER, makesOutputs: true },
  test: READER,
};

function app(id: string, rest: Partial<App> = {}, traits: Partial<App['traits']> = {}): App {
  return {
    ...{ id, dir: id, scripts: `${id}/bin`, stacks: [], packageNames: [], editedStubs: [], coverage: 'off' },
    ...{
      untested: [],
      needs: [],
      gates: [],
      patterns: [],
      excluded: [],
      moduleFolders: [],
      retries: 0,
      inputs: WHOLE_TREE,
    },
    installs: [{ dir: '.', files: ['package.json'], installed: [] }],
    outputs: { declared: [], named: [], published: [] },
    devNeeds: [],
    traits: { ...KNOWN_TOOLS, ...traits },
    ...rest,
  };
}

function gate(name: string, needs: string[] = []): Gate {
  return {
    ...{ steps: [], restsOn: needs },
    ...{ name, needs, manifest: 'snuff.yaml', run: 'true', cwd: '.', requires: [], requiresEnv: [], outputs: [] },
    ...{ commentOnly: false, env: {}, dotenv: [], allowFail: false, retries: 0, tags: [], manual: false },
  };
}

function rowsOf(apps: App[], gates: Gate[] = [], phase: Selection['phase'] = 'ci'): PlannedCheck[] {
  const selection: Selection = { phase, changed: [] };
  const graph = new TaskGraph({
    root: '/repo',
    project: { apps, gates, inert: [], unlisted: [] },
    selection,
    selected: new Set([...apps.map(({ id }) => id), ...gates.map(({ name }) => name)]),
    work: new Map(apps.map(({ id }) => [id, wholeApp(selection)])),
    isPresent: () => true,
    reachOf: () => undefined,
    inputsOf: () => ({ inputs: WHOLE_TREE, isCached: true }),
  });
  const groups = [
    ...graph.apps.values(),
    ...[...graph.gates.values()].map((task) => ({ check: task.check, tasks: [task] })),
  ];
  const rows = groups.map(({ check, tasks }) => ({ check, tasks, due: tasks }));
  graph.link(rows);
  return rows;
}

const label = (task: Task): string => `${task.check.id}:${task.name}`;

function edges(rows: PlannedCheck[], of: string, kind: 'needs' | 'after' | 'wants'): string[] | undefined {
  const task = rows.flatMap(({ tasks }) => tasks).find((one) => label(one) === of);
  return task?.[kind].map(label);
}

export function test(t: Test): void {
  t.test('steps of known tools overlap', async (t) => {
    const rows = rowsOf([app('a')]);
    t.strictSame(edges(rows, 'a:lint', 'after'), ['a:format']);
    t.strictSame(edges(rows, 'a:build', 'after'), ['a:format']);
    t.strictSame(edges(rows, 'a:test', 'after'), ['a:format', 'a:build']);
    t.strictSame(edges(rows, 'a:test', 'needs'), ['a:install', 'a:build']);
    t.strictSame(edges(rowsOf([app('a', {}, { build: READER })]), 'a:test', 'after'), ['a:format'], 'a type check');
  });

  t.test('a linter that fixes, has unlisted writes or was edited does not overlap the build', async (t) => {
    for (const lint of [KNOWN_TOOLS.format, { ...READER, writes: undefined }, cautiousTraits('lint')]) {
      t.strictSame(edges(rowsOf([app('a', {}, { lint })]), 'a:build', 'after'), ['a:format', 'a:lint']);
    }
    const rows = rowsOf([app('a', {}, { test: cautiousTraits('test') })]);
    t.strictSame(edges(rows, 'a:test', 'after'), ['a:format', 'a:lint', 'a:build']);
  });

  t.test('a dependent needs only the builds that make outputs, and one install', async (t) => {
    const apps = [app('core'), app('types', { needs: ['core'] }, { build: READER }), app('web', { needs: ['types'] })];
    for (const [phase, step] of [
      ['ci', 'format'],
      ['lint', 'lint'],
      ['test', 'test'],
    ] as const) {
      t.strictSame(edges(rowsOf(apps, [], phase), `web:${step}`, 'needs'), ['core:build', 'core:install'], phase);
    }
    t.strictSame(edges(rowsOf(apps, [], 'format'), 'web:format', 'needs'), ['core:install']);
  });

  t.test('a gate comes after the apps that it reads, unless one needs it', async (t) => {
    const rows = rowsOf(
      [app('a', { gates: ['codegen'] })],
      [gate('schema'), gate('codegen', ['schema']), gate('smoke', ['a'])],
    );
    t.strictSame(edges(rows, 'a:lint', 'needs'), ['codegen:run', 'a:install']);
    t.strictSame([edges(rows, 'codegen:run', 'after'), edges(rows, 'schema:run', 'after')], [[], []]);
    t.strictSame(edges(rows, 'codegen:run', 'wants'), ['a:install']);
    t.strictSame([...new Set(edges(rows, 'smoke:run', 'needs'))], ['a:format', 'a:lint', 'a:build', 'a:test']);
  });

  t.test("a row is made from its tasks' results", async (t) => {
    const [row] = rowsOf([app('a')]) as [PlannedCheck];
    const pass: Result = { status: 'pass', durationMs: 10 };
    const fail = (step: string): Result => failed({ kind: 'exit', code: 1, step });
    const rowWith = (results: (Result | undefined)[], planned = row) =>
      outcomeOf(planned, new Map(row.tasks.flatMap((task, at) => (results[at] ? [[task, results[at]]] : []))));
    t.has(rowWith([pass, undefined, undefined, pass]), { status: 'pass', durationMs: 20 });
    t.has(rowWith([pass, fail('lint'), fail('build')]), { status: 'fail', reason: { step: 'lint' } });
    t.has(rowWith([pass, skipped({ kind: 'stopped' })]), { status: 'skip', reason: { kind: 'stopped' } });
    const unselected: PlannedCheck = { ...row, skip: { kind: 'not-selected' } };
    t.has(
      rowWith([undefined, undefined, pass], unselected),
      { status: 'skip' },
      'a build for a dependent is no verdict',
    );
    t.has(rowWith([undefined, undefined, fail('build')], unselected), { status: 'fail' }, 'unless it fails');
  });
}
