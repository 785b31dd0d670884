import { isDeepStrictEqual } from 'node:util';
import { parseYaml } from '../../runtime/config/parse-data.js';
import type { GitHook } from '../../runtime/hooks/git/install.js';
import { entriesAt } from '../../runtime/stacks/manifest-values.js';
import { applyDataEdits, withoutEntry } from '../plan/edit-data.js';
import type { Wiring } from './wiring.js';

// pre-commit reads git's lines itself, and passes the first on in variables. A first push has no range.
const PUSHED = [
  '$PRE_COMMIT_LOCAL_BRANCH',
  '$(git rev-parse "${PRE_COMMIT_TO_REF:-${PRE_COMMIT_LOCAL_BRANCH:-HEAD}}")',
  '${PRE_COMMIT_REMOTE_BRANCH:-HEAD}',
  '${PRE_COMMIT_FROM_REF:-0}',
].join(' ');

function repoFor(hook: GitHook): object {
  const call = `bin/_dispatch hook ${hook}`;
  const entry =
    hook === 'pre-push'
      ? `sh -c 'echo "${PUSHED}" | ${call} "$PRE_COMMIT_REMOTE_NAME" "$PRE_COMMIT_REMOTE_URL"'`
      : call;
  const how = { language: 'system', always_run: true, pass_filenames: false, stages: [hook] };
  return { repo: 'local', hooks: [{ id: `snuff-${hook}`, name: 'snuff', entry, ...how }] };
}

export const preCommit: Wiring = {
  edits: /\.yaml$/,
  add(path, text, hook) {
    // For its error, which names this file.
    parseYaml(path, text);
    return applyDataEdits(text, false, [{ path: ['repos'], append: [repoFor(hook)] }]);
  },
  remove(path, text, hook) {
    const repos = entriesAt(parseYaml(path, text).data, 'repos');
    const index = repos.findIndex(([, repo]) => isDeepStrictEqual(repo, repoFor(hook)));
    return index < 0 ? text : withoutEntry(text, ['repos', index]);
  },
  installCommand: (hooks) => `pre-commit install ${hooks.map((hook) => `-t ${hook}`).join(' ')}`,
};
