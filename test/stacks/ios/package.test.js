import t from 'tap';
import {
  adopt,
  assertDependsOn,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { double, manifest } from './apps.js';

const SHOP_TESTS = `import Shop
import XCTest

final class ShopTests: XCTestCase {
    func testTotal() {
        XCTAssertEqual(total, 4)
    }
}
`;

t.test('two packages, one of which uses the other', needs('swift'), async (t) => {
  const repo = adopt(t, {
    'Price/Package.swift': manifest('Price', { tests: false }),
    'Price/Sources/Price/Price.swift': double(),
    'Price/notes.txt': 'not Swift;\n',
    'Shop/Package.swift': manifest('Shop', { dependency: 'Price' }),
    'Shop/Sources/Shop/Shop.swift': 'import Price\n\npublic let total = double(2)\n',
    'Shop/Tests/ShopTests/ShopTests.swift': SHOP_TESTS,
  });
  assertPassesThenSkips(t, repo, 'Shop');
  t.equal(repo.generate(['--check']).status, 0, 'the added configuration leads to the same scripts');
  const source = 'Price/Sources/Price/Price.swift';
  assertDependsOn(t, repo, 'Shop', { [source]: double('cents * 3') }, 'FAIL test');

  const shop = 'Shop/Sources/Shop/Shop.swift';
  assertFaultsFail(t, repo, 'Shop', {
    format: { [shop]: 'func (\n' },
    lint: { [shop]: 'public let Total_cents = 4\n' },
    build: { [shop]: 'public let total: Int = "four"\n' },
  });
  assertFormats(t, repo, 'Price', { phase: 'format', path: source, messy: double('  cents  *  2'), tidy: double() });
  assertRow(t, repo, 'Price', { phase: 'test', args: ['Price'], row: 'PASS', says: 'no tests' });
  assertTakesPaths(t, repo, 'Price', 'lint', {
    good: [source, 'Price/notes.txt'],
    bad: { "Price/Sources/Price/-it's [é].swift": 'let Bad_name = 1\n' },
  });
  const wrong = { 'Shop/Tests/ShopTests/ShopTests.swift': SHOP_TESTS.replace('4', '5') };
  assertRow(t, repo, 'Shop', { phase: 'changed', edits: wrong, row: 'FAIL test' });
  await assertRunsInEveryShell(t, repo, 'Price');

  repo.git('worktree', 'add', '-q', 'Price/trees/one');
  repo.write({ 'Price/trees/one/Bad.swift': 'func (\n', 'Price/Pods/Bad.swift': 'func (\n' });
  t.equal(repo.run('Price/bin/lint').status, 0, "worktrees and other people's code are left out");
});
