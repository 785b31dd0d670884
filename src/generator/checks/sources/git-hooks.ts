import { type GitHook, linesCalling } from '../../../runtime/hooks/git/install.js';
import { ROOT } from '../../../runtime/model/paths.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import { stringsAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Entry } from '../own-check.js';
import { dataOf } from '../tolerant-data.js';

function withoutOurLine(text: string, name: GitHook): string {
  return linesCalling(text, name).reduce((rest, line) => rest.replace(line, ''), text);
}

/** What husky, simple-git-hooks and a folder of plain hooks run before a commit or a push. */
export function gitHookEntries(files: RepoFiles): Entry[] {
  return (['pre-commit', 'pre-push'] as const).flatMap((name) => {
    const inManifest = ['simple-git-hooks', 'husky.hooks', 'gitHooks'].flatMap((key) =>
      stringsAt(dataOf(files, MANIFEST), `${key}.${name}`),
    );
    const inFiles = ['.husky', '.githooks', '.vite-hooks'].map(
      (folder) => [`${folder}/${name}`, withoutOurLine(files.text(`${folder}/${name}`) ?? '', name)] as const,
    );
    return [...inManifest.map((run) => [MANIFEST, run] as const), ...inFiles].flatMap(([source, run]): Entry[] =>
      run ? [{ source, trigger: 'hook', name, cwd: ROOT, run }] : [],
    );
  });
}
