import { inDir } from '../../model/paths.js';
import { captures } from '../manifest-values.js';
import { withoutRubyComments } from '../ruby-tests.js';
import type { RepoFiles } from '../stack.js';
import type { Finder } from './finder.js';

const GEM = /\b(?:gem|add_(?:development_|runtime_)?dependency)[ \t(]*(?:["']|%q[<{])([\w.-]+)/g;
/** Gems that build or publish something else: a mobile app, a static site, a review bot. */
const TOOLING = /^(?:cocoapods|fastlane|danger|xcodeproj|xcpretty|slather|jazzy|jekyll|github-pages|just-the-docs)/;

export function gemsDeclaredIn(path: string, files: RepoFiles): string[] {
  return captures(withoutRubyComments(files.text(path) ?? ''), GEM);
}

export function isRailsApp(dir: string, files: RepoFiles): boolean {
  return /Rails::Application/.test(files.text(inDir(dir, 'config/application.rb')) ?? '');
}

/** True for a Gemfile that only pins tools, with no Ruby code of its own to check. */
function onlyPinsTools(dir: string, files: RepoFiles): boolean {
  const gems = gemsDeclaredIn(inDir(dir, 'Gemfile'), files);
  const isGem = /^\s*gemspec\b/m.test(files.text(inDir(dir, 'Gemfile')) ?? '');
  const isTested = gems.some((gem) => /^(?:rspec|minitest|test-unit)/.test(gem));
  return !isGem && !isTested && !files.has(inDir(dir, 'config.ru')) && gems.some((gem) => TOOLING.test(gem));
}

export const railsFinder: Finder = {
  stack: 'rails',
  projectFiles: ['Gemfile'],
  claims: (dir, files) => (isRailsApp(dir, files) ? 'app' : undefined),
};

export const rubyFinder: Finder = {
  stack: 'ruby',
  projectFiles: ['Gemfile'],
  claims: (dir, files) => (isRailsApp(dir, files) || onlyPinsTools(dir, files) ? undefined : 'app'),
};
