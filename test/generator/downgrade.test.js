import t from 'tap';
import { VERSION } from '../../scripts/version.js';
import { makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';
import { app, assertRefuses, WRITE } from './projects.js';

t.test('an older generator leaves a newer runtime alone, unless forced', async (t) => {
  const repo = makeRepo(t, app('web'));
  repo.generate(WRITE);
  const launcher = repo.read('bin/_runtime/launch');
  const restamp = (version) => repo.write({ 'bin/_runtime/launch': launcher.replace(VERSION, version) });
  assertRefuses(t, restamp('99.0.0'), WRITE, /is version 99.0.0, and this is .* Run npx create-snuff-bins@99.0.0/);
  repo.generate([...WRITE, '--force']);
  t.equal(repo.read('bin/_runtime/launch'), launcher);
  restamp('0.0.9').generate(WRITE);
  t.equal(repo.read('bin/_runtime/launch'), launcher, 'an older runtime is upgraded');
});

t.test('the order of versions', async (t) => {
  const { compareVersions } = loadSource('runtime/model/version-order.ts');
  const ascending = ['0.9.0', '0.10.0', '1.0.0-beta.2', '1.0.0-beta.10', '1.0.0-rc.1', '1.0.0', '1.0.1'];
  t.strictSame(ascending.toReversed().sort(compareVersions), ascending);
  t.equal(compareVersions('1.0.0', '1.0.0'), 0);
});
