import type { Test } from 'tap';
import {
  decideUnselected,
  type Needy,
  selectsEveryApp,
  selectsRepoCheck,
  type UnselectedApp,
  withDependents,
  withNeeds,
} from '../../src/runtime/plan/select.js';

const NODES: Needy[] = [
  { id: 'web', needs: ['ui', 'codegen'] },
  { id: 'ui', needs: ['core'] },
  { id: 'core', needs: [] },
  { id: 'codegen', needs: [] },
  { id: 'api', needs: ['core'] },
];

export function test(t: Test): void {
  t.test('needs and dependents are followed all the way', async (t) => {
    t.strictSame([...withNeeds(NODES, ['web'])].sort(), ['codegen', 'core', 'ui', 'web']);
    t.strictSame([...withDependents(NODES, ['core'])].sort(), ['api', 'core', 'ui', 'web']);
    t.strictSame([...withDependents(NODES, ['codegen'])].sort(), ['codegen', 'web']);
    const chain = Array.from({ length: 50_000 }, (_, at) => ({ id: `${at}`, needs: at > 0 ? [`${at - 1}`] : [] }));
    t.equal(withDependents(chain, ['0']).size, chain.length);
  });

  t.test('what selects every app', async (t) => {
    t.ok(selectsEveryApp({ phase: 'ci', changed: [] }), 'a clean tree');
    t.notOk(selectsEveryApp({ phase: 'changed', changed: [] }));
    t.notOk(selectsEveryApp({ phase: 'ci', changed: [], isDiff: true }), 'an empty diff');
    t.notOk(selectsEveryApp({ phase: 'ci', changed: ['web/x.js'] }));
    t.ok(selectsEveryApp({ phase: 'ci', changed: ['snuff.yaml'] }));
    t.notOk(selectsEveryApp({ phase: 'lint', changed: ['snuff.yaml'] }));
    t.ok(selectsEveryApp({ phase: 'dependencies', changed: ['web/x.js'] }));
    t.ok(selectsEveryApp({ phase: 'changed', changed: [], force: true }));
  });

  t.test('what selects the repo check', async (t) => {
    t.ok(selectsRepoCheck({ phase: 'changed', changed: ['checks/one'] }, false));
    t.notOk(selectsRepoCheck({ phase: 'ci', changed: ['checks-old/one'] }, false));
    t.ok(selectsRepoCheck({ phase: 'ci', changed: ['web/x.js'] }, true));
    t.notOk(selectsRepoCheck({ phase: 'changed', changed: ['web/x.js'] }, true));
  });

  t.test('an app that no dirty path selects', async (t) => {
    const lastPass = { hasSameAmbient: true };
    const cases: [string, UnselectedApp, ReturnType<typeof decideUnselected>][] = [
      ['has passed', { statuses: ['passed', 'passed'], differsFromBase: true }, 'skip'],
      ['is known to fail', { statuses: ['passed', 'failed'], differsFromBase: false }, 'run'],
      [
        'has other tools',
        { statuses: ['pending'], lastPass: { hasSameAmbient: false }, differsFromBase: false },
        'run',
      ],
      ['differs from the remote', { statuses: ['passed', 'pending'], differsFromBase: true }, 'run'],
      ['is as the remote has it', { statuses: ['pending'], lastPass, differsFromBase: false }, 'skip'],
      ['differs from its last pass, with no remote', { statuses: ['pending'], lastPass }, 'run'],
      ['has neither', { statuses: ['pending'] }, 'never-checked'],
    ];
    for (const [name, app, decision] of cases) t.equal(decideUnselected(app), decision, name);
  });
}
