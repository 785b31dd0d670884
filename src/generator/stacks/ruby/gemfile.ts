import { inDir, parentOf } from '../../../runtime/model/paths.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import { withoutRubyComments } from '../../../runtime/stacks/ruby-tests.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';

const GEM = /\b(?:gem|add_(?:development_|runtime_)?dependency)[ \t(]*(?:["']|%q[<{])([\w.-]+)/g;
/** Gems that build or publish something else: a mobile app, a static site, a review bot. */
const TOOLING = /^(?:cocoapods|fastlane|danger|xcodeproj|xcpretty|slather|jazzy|jekyll|github-pages|just-the-docs)/;

function gemsDeclaredIn(path: string, files: RepoFiles): string[] {
  return captures(withoutRubyComments(files.text(path) ?? ''), GEM);
}

/** Every gem that the bundle in `dir` holds. `paths` are the app's files, where they are known. */
export function gemsIn(dir: string, files: RepoFiles, paths: string[] = []): Set<string> {
  const manifests = ['Gemfile', ...paths.filter((path) => parentOf(path) === '.' && path.endsWith('.gemspec'))];
  return new Set([
    ...manifests.flatMap((name) => gemsDeclaredIn(inDir(dir, name), files)),
    ...captures(files.text(inDir(dir, 'Gemfile.lock')), /^ {4}([\w.-]+) \(/gm),
  ]);
}

export function isRailsApp(dir: string, files: RepoFiles): boolean {
  return /Rails::Application/.test(files.text(inDir(dir, 'config/application.rb')) ?? '');
}

/** True for a Gemfile that only pins tools, with no Ruby code of its own to check. */
export function onlyPinsTools(dir: string, files: RepoFiles): boolean {
  const gems = gemsDeclaredIn(inDir(dir, 'Gemfile'), files);
  const isGem = /^\s*gemspec\b/m.test(files.text(inDir(dir, 'Gemfile')) ?? '');
  const isTested = gems.some((gem) => /^(?:rspec|minitest|test-unit)/.test(gem));
  return !isGem && !isTested && !files.has(inDir(dir, 'config.ru')) && gems.some((gem) => TOOLING.test(gem));
}
