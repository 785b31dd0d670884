import { inDir, parentOf } from '../../../runtime/model/paths.js';
import { gemsDeclaredIn } from '../../../runtime/stacks/finders/ruby.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';

/** Every gem that the bundle in `dir` holds. `paths` are the app's files, where they are known. */
export function gemsIn(dir: string, files: RepoFiles, paths: string[] = []): Set<string> {
  const manifests = ['Gemfile', ...paths.filter((path) => parentOf(path) === '.' && path.endsWith('.gemspec'))];
  return new Set([
    ...manifests.flatMap((name) => gemsDeclaredIn(inDir(dir, name), files)),
    ...captures(files.text(inDir(dir, 'Gemfile.lock')), /^ {4}([\w.-]+) \(/gm),
  ]);
}
