// No Mac is at hand, so these lay out what one has on its disk, and what its tools report.
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const { VersionSelectors, parseLcov } = loadSource(
  'runtime/fingerprint/version-selectors.ts',
  'runtime/coverage/lcov.ts',
);

for (const [name, updated, developerDir] of [
  ['Xcode', 'Applications/Xcode.app/Contents/Info.plist'],
  ['the command line tools', 'Library/Developer/CommandLineTools/usr/bin/swift-frontend'],
  ['the Xcode that DEVELOPER_DIR names', 'opt/X.app/Contents/Info.plist', 'opt/X.app/Contents/Developer'],
]) {
  t.test(`an update of ${name} is seen with no xcode_select_link`, async (t) => {
    const mac = makeRepo(t, {
      'Applications/Xcode.app/Contents/Info.plist': '16',
      'Library/Developer/CommandLineTools/usr/bin/swift': '',
      'opt/X.app/Contents/Info.plist': '16',
      'opt/X.app/Contents/Developer/usr/bin/swift': '',
    });
    t.intercept(process, 'env', { value: { DEVELOPER_DIR: developerDir && mac.path(developerDir) } });
    const state = () => new VersionSelectors(mac.root).stateOf(mac.path('usr/bin/swift'), mac.root);
    const before = state();
    t.equal(state(), before);
    mac
      .write({ [updated]: '16.1' })
      .run('touch', ['-t', '203001010000', `${mac.path(updated).replace(/\/swift-frontend$/, '')}`]);
    t.not(state(), before);
  });
}

t.test('coverage is found under either Unicode form of a name', async (t) => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'café'.normalize(form));
  const inRepo = (path) => (path.startsWith(`/${composed}/`) ? path.slice(composed.length + 2) : undefined);
  const one = parseLcov(`SF:/${decomposed}/${decomposed}.js\nDA:1,1\nDA:2,0\n`, inRepo);
  for (const name of [composed, decomposed]) t.match(one[`${name}.js`], { lines: 2, uncoveredLines: [2] });

  const two = parseLcov(`SF:${composed}\nDA:1,1\nSF:${decomposed}\nDA:1,0\n`, (path) => path);
  t.strictSame(
    [two[composed].uncoveredLines, two[decomposed].uncoveredLines],
    [[], [1]],
    'two files, as on Linux, stay two',
  );
});
