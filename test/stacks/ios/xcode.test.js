// Xcode runs only on a Mac, so xcodebuild and xcrun are stand-ins that record their arguments.
import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
} from '../../support/stack-contract.js';
import { double, XCODE_APP } from './apps.js';

const SIMULATOR = '22222222-2222-2222-2222-222222222222';

const XCODEBUILD = `#!/bin/sh
[ "$1" != -version ] || exec echo Xcode 16.0
(printf '[%s]' "$@" && echo) >>"\${0%/*}/calls"
! grep -q -e "breaks $1" Shop/Price.swift || exit 65
`;

const XCRUN = `#!/bin/sh
if [ "$1" = simctl ]; then
  echo '-- iOS 17.5 --
    iPhone 15 (11111111-1111-1111-1111-111111111111) (Shutdown)
-- iOS 18.0 --
    iPhone SE (3rd generation) (${SIMULATOR}) (Shutdown)
    iPad mini (A17 Pro) (33333333-3333-3333-3333-333333333333) (Shutdown)'
else
  echo "$PWD/Shop/Price.swift:"
  awk '{ print " " NR ": " (/never/ ? 0 : /cents/ ? "2 [\\n(1, 4, 0)\\n]" : "*") }' Shop/Price.swift
fi
`;

function installXcodeStandIns(repo) {
  repo.write({ '../xcode/xcodebuild': XCODEBUILD, '../xcode/xcrun': XCRUN });
  repo.env.PATH = `${repo.outside}/xcode:${repo.env.PATH}`;
}

t.test('an Xcode project', async (t) => {
  const repo = adopt(t, XCODE_APP, { args: ['--yes', '--no-new-tools'], prepare: installXcodeStandIns });
  assertPassesThenSkips(t, repo, '.');
  const selection = '[-quiet][-workspace][My Shop.xcworkspace][-scheme][Shop Debug][-derivedDataPath][.build/xcode]';
  t.strictSame(repo.read('../xcode/calls').trim().split('\n'), [
    `[-resolvePackageDependencies]${selection}`,
    `[build]${selection}[-destination][generic/platform=iOS Simulator]`,
    `[test]${selection}[-skip-testing:ShopUITests][-destination][id=${SIMULATOR}][-enableCodeCoverage][YES][-resultBundlePath][.build/tests.xcresult]`,
  ]);

  assertFaultsFail(t, repo, '.', {
    build: { 'Shop/Price.swift': double('cents // breaks build') },
    test: { 'Shop/Price.swift': double('cents // breaks test') },
  });
  for (const phase of ['ci', 'changed']) {
    const edits = { 'Shop/Price.swift': double('never()') };
    assertRow(t, repo, '.', { phase, edits, row: 'FAIL coverage', says: /Price\.swift.*\b2\b/ });
  }
  const covered = { 'Shop/Price.swift': double('cents + cents'), 'Shop/Priced.swift': 'protocol Priced {}\n' };
  assertRow(t, repo, '.', { phase: 'changed', edits: covered, row: 'PASS' });
  assertRunsAnywhere(t, repo, '.');
  await assertRunsInEveryShell(t, repo, '.');

  t.equal(repo.run('bin/snuff', ['ui-tests']).status, 0, 'the UI tests are a manual gate');
  t.match(repo.read('../xcode/calls'), new RegExp(`-only-testing:ShopUITests.*id=${SIMULATOR}]\\n$`));

  repo.write({ '../xcode/xcrun': '#!/bin/sh\n' });
  t.match(repo.run('bin/_root/test'), { status: 1, stderr: /^no iPhone simulator\. .*\n$/ });
});
