import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { loadSource } from '../../support/source.js';
import { adopt, assertSoundScripts, barePath } from '../../support/stack-contract.js';
import { gemfile, under } from '../ruby/apps.js';
import { double, manifest, pbxproj, scheme, workspace, XCODE_APP } from './apps.js';

const appsOf = (t, files) => {
  const { apps } = JSON.parse(makeRepo(t, files).generate(['--dry-run', '--json']).stdout);
  return Object.fromEntries(apps.map((app) => [app.dir, app]));
};
const toolsOf = (app) => app.tools.map(({ tool }) => tool).join();

t.test('which tools an app gets', async (t) => {
  const apps = appsOf(t, {
    ...under('bare', { 'Package.swift': manifest('A'), 'A.xcodeproj/project.pbxproj': pbxproj({ A: 'framework' }) }),
    ...under('linted', { 'Package.swift': manifest('A'), '.swiftlint.yml': '' }),
    ...under('lockwood', { 'Package.swift': manifest('A'), '.swiftformat': '' }),
    ...under('views', { 'Package.swift': manifest('A'), 'Sources/A/A.swift': 'import UIKit\n', '.swiftformat': '' }),
    ...under('portable', {
      'Package.swift': manifest('A'),
      'Sources/A/A.swift': '#if os(iOS)\nimport UIKit\n#endif\n',
    }),
    'linted/Pods/Pods.xcodeproj/project.pbxproj': pbxproj({}),
  });
  t.strictSame(Object.fromEntries(Object.entries(apps).map(([dir, app]) => [dir, toolsOf(app)])), {
    bare: 'swift-format,swift-format,swift build,swift test',
    linted: 'SwiftLint,swift build,swift test',
    lockwood: 'SwiftFormat,swift build,swift test',
    portable: 'swift-format,swift-format,swift build,swift test',
    views: 'SwiftFormat,xcodebuild,xcodebuild',
  });
});

t.test('the native side of a React Native app is built only by hand, and its Gemfile is no app', async (t) => {
  const apps = appsOf(t, {
    Gemfile: gemfile('cocoapods'),
    'ios/Podfile': 'use_react_native!\n',
    'ios/Chat.xcodeproj/project.pbxproj': pbxproj({ Chat: 'app' }),
  });
  t.strictSame(Object.keys(apps), ['ios']);
  t.strictSame(apps.ios.tools, []);
  t.match(apps.ios.manualGates, [{ run: /^xcodebuild build .*-workspace Chat\.xcworkspace -scheme Chat$/ }]);
});

t.test('a scheme that names a deleted test target has no tests', async (t) => {
  const apps = appsOf(t, {
    'A.xcodeproj/project.pbxproj': pbxproj({ A: 'app' }),
    'A.xcodeproj/xcshareddata/xcschemes/A.xcscheme': scheme('A', 'ATests'),
  });
  t.equal(apps['.'].coverage.bar, 'off');
});

t.test("an added swift-format follows the app's indentation", async (t) => {
  for (const [indent, indentation] of [
    ['  ', { spaces: 2 }],
    ['\t', { tabs: 1 }],
  ]) {
    const repo = adopt(t, { 'Package.swift': '', 'Sources/A/A.swift': double().replace('    ', indent) });
    t.strictSame(JSON.parse(repo.read('.swift-format')).indentation, indentation);
  }
});

t.test('the paths that an app depends on', async (t) => {
  const files = {
    'Kit/Package.swift':
      '.package(name: "A", path: "../A"),\r\n.package(\r\n path: "../B")\r\n// .package(path: "../C")\r\n.target(path: "S")',
    'App/App.xcodeproj/project.pbxproj': pbxproj(
      {},
      { more: 'relativePath = ../Kit;\npath = "../Shared Code";\npath = Main.swift;\n' },
    ),
    'App/Modules/Inner/Package.swift': '',
    'App/Podfile': "pod 'Local', :path => '../Local'\n",
    'All.xcworkspace/contents.xcworkspacedata': workspace('App/App.xcodeproj', 'Core/Core.xcodeproj'),
  };
  const { openRepoFiles } = loadSource('runtime/config/repo-files.ts');
  const named = (name) => Object.keys(files).filter((path) => path.endsWith(`/${name}`));
  const repoFiles = openRepoFiles(makeRepo(t, files).root, named);
  const { ios } = loadSource('runtime/stacks/ios.ts');
  t.strictSame(ios.describe('Kit', repoFiles).dependsOn, ['A', 'B']);
  t.strictSame(ios.describe('App', repoFiles).dependsOn, [
    'Local',
    'Kit',
    'Shared Code',
    'All.xcworkspace',
    'Core/Core.xcodeproj',
    'App/Modules/Inner',
  ]);
});

t.test('the scripts', async (t) => {
  const repo = adopt(t, {
    'kit/Package.swift': manifest('Kit'),
    ...under('phone', { ...XCODE_APP, Podfile: "pod 'SwiftLint'\n", Gemfile: gemfile('cocoapods') }),
    'phone/.swiftlint.yml': 'included: [Shop, "Shop Kit"]\nexcluded: ["**/Generated", Shop/R.swift]\n',
    'mac/Mac.xcodeproj/project.pbxproj': pbxproj({ Mac: 'app', MacTests: 'unit' }, { sdk: 'macosx' }),
    'mac/.swiftformat': '',
  });
  for (const dir of ['kit', 'phone', 'mac']) await assertSoundScripts(t, repo, dir);

  const { status, output } = repo.run('mac/bin/build', [], { env: { PATH: barePath(repo) } });
  t.strictSame([status, output], [127, 'xcodebuild is not on PATH. Install Xcode, then run this again\n']);
});
