// One app of each kind that the stacks set up, alone and in pairs, by folder. None needs a toolchain to generate.
import { app } from '../generator/projects.js';
import { manifest, XCODE_APP } from './ios/apps.js';
import { code, pyproject } from './python/project.js';
import { MINITEST, RSPEC, railsApp } from './rails/app.js';
import { gemfile, priceSpec, under } from './ruby/apps.js';
import { cargoToml } from './rust/crate.js';

const MATURIN = '\n[build-system]\nrequires = ["maturin"]\nbuild-backend = "maturin"\n';
const python = (options) => ({ 'pyproject.toml': pyproject('shop', options), ...code('.', 'shop') });
const CRATE = { 'Cargo.toml': cargoToml('sum'), 'src/lib.rs': '' };
const MODULE = { 'go.mod': 'module "example.com/greet" // Ours.\n' };
const RAILS = { ...railsApp('rspec-rails'), ...RSPEC, ...MINITEST };
const WORKSPACE = { 'workspace/package.json': { private: true, workspaces: ['go-js'] } };

const APPS = {
  python: python(),
  typed: python({ dev: ['black', 'isort', 'flake8', 'mypy', 'pyright', 'pytest'] }),
  rust: CRATE,
  go: MODULE,
  ruby: {
    Gemfile: gemfile('rspec'),
    'Gemfile.lock': 'PATH\r\n  remote: .\r\n  specs:\r\n    price (1.0)\r\n',
    'spec/price_spec.rb': priceSpec(),
  },
  rails: RAILS,
  swift: { 'Package.swift': manifest('Kit') },
  xcode: { ...XCODE_APP, Podfile: '', Gemfile: gemfile('cocoapods'), '.swiftlint.yml': '', '.swiftformat': '' },
  'python-rust': { ...python({ rest: MATURIN }), ...CRATE },
  'rails-js': { ...RAILS, ...app('.') },
  'python-js': { ...python(), ...app('.') },
  'go-js': { ...MODULE, ...app('.') },
  'go-rust': { ...MODULE, ...CRATE },
  'workspace/go-js': { ...MODULE, ...app('.') },
};

export const DIRS = Object.keys(APPS);
export const FILES = Object.assign({}, WORKSPACE, ...DIRS.map((dir) => under(dir, APPS[dir])));
