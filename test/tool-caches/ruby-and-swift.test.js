import t from 'tap';
import { double, manifest } from '../stacks/ios/apps.js';
import { gemfile, lock, price, priceSpec, RUBY, under } from '../stacks/ruby/apps.js';
import { adopt, assertRow } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { moveOver } from './support.js';

const BOOT = `require "bootsnap"
Bootsnap.setup(cache_dir: "tmp/cache", load_path_cache: false, compile_cache_iseq: true, compile_cache_yaml: false)
`;

t.test('Bootsnap', RUBY, async (t) => {
  const files = {
    Gemfile: gemfile('rspec', 'bootsnap'),
    '.gitignore': '/tmp/\n',
    '.rspec': '--require ./config/boot\n',
    'config/boot.rb': BOOT,
    'lib/price.rb': price(),
    'spec/price_spec.rb': priceSpec(),
  };
  const repo = adopt(t, under('shop', files), { args: ['--yes', '--no-new-tools'], prepare: lock('shop') });
  // Bootsnap stands aside while coverage is measured.
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml').replace(/coverage: \S+/, 'coverage: off') }).commit();
  moveOver(repo, 'shop/lib/price.rb', price());
  assertRow(t, repo, 'shop', { args: ['--all'], row: 'PASS' });
  moveOver(repo, 'shop/lib/price.rb', price('cents * 3'));
  t.equal(repo.run('bundle', ['exec', 'rspec'], { cwd: 'shop' }).status, 0, 'Bootsnap itself is fooled');
  assertRow(t, repo, 'shop', { row: 'FAIL test' });
});

t.test('SwiftPM', needs('swift'), async (t) => {
  const source = 'Price/Sources/Price/Price.swift';
  const repo = adopt(t, { 'Price/Package.swift': manifest('Price', { tests: false }), [source]: double() });
  moveOver(repo, source, double());
  assertRow(t, repo, 'Price', { phase: 'build', args: ['--all'], row: 'PASS' });
  moveOver(repo, source, double().replace('Int', 'Itn'));
  assertRow(t, repo, 'Price', { phase: 'build', row: 'FAIL build' });
});
