import { inDir, nameOf } from '../model/paths.js';
import { captures, dependencyPaths, pathsFrom } from './manifest-values.js';
import { rubyTests, withoutRubyComments } from './ruby-tests.js';
import type { RepoFiles, Stack } from './stack.js';

const PATH_OPTION =
  /(?:\bpath:|:path\s*=>|^[ \t]*(?:path|eval_gemfile)\b)[\s(]*(?:File\.\w+\(\s*(?:__dir__,\s*)?)?["'](?:#\{__dir__\}\/)?([^"'\n]+)/gm;
const SETTINGS = /^(?:Gemfile|Rakefile|config\.ru|\.(?:rubocop|standard|rspec|ruby-version|simplecov|mdl))|\.gemspec$/;

/** The paths that a Gemfile or a Podfile names. */
export function pathsInRubyManifest(text: string | undefined): string[] {
  return captures(withoutRubyComments(text ?? ''), PATH_OPTION);
}

/** The lockfile also has the paths that a Gemfile computes, and the gemspecs that it loads. */
function describe(dir: string, files: RepoFiles): ReturnType<Stack['describe']> {
  const here = (name: string): string => inDir(dir, name);
  const lockfile = files.text(here('Gemfile.lock'));
  const named = pathsInRubyManifest(files.text(here('Gemfile')));
  const paths = dependencyPaths(dir, [...named, ...captures(lockfile, /^PATH\n {2}remote: (.+)/gm)]);
  const specs = [...(lockfile ?? '').matchAll(/^PATH\n {2}remote: (.+)\n {2}specs:\n {4}(\S+)/gm)];
  const gemspecs = pathsFrom(
    dir,
    specs.map(([, folder, name]) => `${folder}/${name}.gemspec`),
  );
  return {
    dependsOn: [...new Set(paths)].filter((path) => path !== dir),
    // A gemspec is code, but the lockfile has the name that it gave.
    packageName: captures(lockfile, /^PATH\n {2}remote: \.\n {2}specs:\n {4}(\S+)/gm)[0],
    tools: [{ name: 'ruby' }, { name: 'bundle' }],
    install: {
      dir,
      files: [...['Gemfile', 'Gemfile.lock', '.bundle/config'].map(here), ...gemspecs],
      // Gems mostly live outside the repo, so each step asks Bundler whether any is missing.
      installed: [],
      command: ['bundle', 'install'],
    },
  };
}

export const ruby: Stack = {
  name: 'ruby',
  extensions: ['.rb', '.rake'],
  isConfig: (path) => SETTINGS.test(nameOf(path)) || /^(?:config|db)\//.test(path) || rubyTests.isHelper(path),
  describe,
  tests: rubyTests,
};

export const rails: Stack = {
  ...ruby,
  name: 'rails',
  tests: { ...rubyTests, isSource: (path) => /^(?:app|lib)\//.test(path) && rubyTests.isSource(path) },
};
