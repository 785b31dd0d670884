import { parse as parseWithComments } from 'jsonc-parser';
import type { Workspace } from '../../fingerprint/workspace.js';
import { textsOf } from '../../git/file-content.js';
import { PHASES, type Phase } from '../../model/check.js';
import { LIB_DIR, MANIFEST_NAMES, RUNTIME_DIR, STOP_SETTINGS, WORKFLOW } from '../../model/layout.js';
import { authorship } from '../../model/marker.js';
import { inDir, isWithin, nameOf, parentOf } from '../../model/paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import { UserError } from '../../model/user-error.js';
import { makeRules } from '../../stacks/makefile.js';
import { CODE, loosenedCode } from './code.js';
import { type Edit, type Loosening, onlyAdds, surplus } from './loosening.js';
import { loosenedManifest } from './manifest.js';
import { HOOK_SETTINGS, loosenedHooks, loosenedTools, TOOL_SETTINGS } from './tool-settings.js';

/** Code that is data, or somebody else's. */
const NOT_OURS = /(^|\/)(_*(fixture|snapshot)s?_*|testdata|vendor|node_modules|third_party|dist)\//;
const GENERATED = /^.{0,200}(@generated|DO NOT EDIT|[aA]uto-?generated)/s;
const SCRIPT = /(^|\/)(bin|_snuff)\/(_root\/|_lib\/)?[\w.-]+$|^(tests\/run|checks\/[^/]+)$/;
const HOOK_CALLERS = /^(\.husky\/|\.?lefthook\.|\.pre-commit-config\.|\.opencode\/plugins\/snuff\.js)/;
const IGNORE_LIST = /\.(eslint|prettier|stylelint)ignore$/;
const MAKEFILE = /(^|\/)(GNUm|M|m)akefile$/;
const CHECK_TARGET = /^(test|lint|check|typecheck|markdownlint|nixie)/;

type Parsers = typeof import('../../config/parsers.js');

function linesLost(before: string, after: string, wanted: RegExp): string[] {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  return surplus(linesOf(before), linesOf(after), String).filter((line) => line[0] !== '#' && wanted.test(line));
}

/** The kind of the file's findings, and their messages. `isCheck` when the manifest runs the file. */
function readEdit({ path, before, after }: Edit, isCheck: boolean, parsers: Parsers): [Loosening['kind'], string[]] {
  const both = <T>(read: (text: string) => T): [T, T] => [read(before), read(after)];
  const data = () => both((text) => (/\.jsonc?$/.test(path) ? parseWithComments(text) : parsers.parseData(path, text)));
  // Before the manifests, since Copilot's file has the name of one.
  if (HOOK_SETTINGS.test(path)) return ['hook', loosenedHooks(...data())];
  if (MANIFEST_NAMES.includes(nameOf(path))) {
    return ['setting', before ? loosenedManifest(...both((text) => parsers.readManifest(path, text).manifest)) : []];
  }
  if (path === STOP_SETTINGS) {
    return ['hook', loosenedManifest(...both((text) => ({ stop: parsers.readStopSettings(path, text) })))];
  }
  if (IGNORE_LIST.test(path)) return ['setting', linesLost(after, before, /^[^!]/).map((line) => `ignores ${line}`)];
  if (!before) return ['script', []];
  if (TOOL_SETTINGS.test(path)) return ['setting', after ? loosenedTools(path, ...data()) : []];
  if (MAKEFILE.test(path)) {
    const [old, now] = both((text) => makeRules(path, (file) => (file === path ? text : '')));
    const isKept = (body: string): boolean => now.some((rule) => onlyAdds(body, `set -e\n${rule.body}`));
    const edited = old.filter(({ target, body }) => CHECK_TARGET.test(target) && !isKept(body));
    return ['script', edited.map(({ target }) => `the target ${target} is edited or removed`)];
  }
  const [was, is] = both(authorship);
  const change = after ? 'edited' : 'removed';
  // The generator's own rewrite of an unedited file is an upgrade.
  if (is === 'ours' && was === 'ours') return ['script', []];
  if (HOOK_CALLERS.test(path) || path === WORKFLOW) {
    const isLost = linesLost(before, after, path.endsWith('.js') ? /./ : /bin\/(snuff|_dispatch|ci)\b/).length > 0;
    return ['hook', isLost ? [`a call of the checks is ${change}`] : []];
  }
  const isScript = isCheck || was !== 'foreign' || /^(tests\/run$|checks\/)/.test(path);
  return ['script', isScript && !onlyAdds(before, after) ? [`this check script is ${change}`] : []];
}

/** All that `after` asks less of the code than `before` did. */
export async function findLoosened(workspace: Workspace, before: Snapshot, after: Snapshot): Promise<Loosening[]> {
  const { repo, tree, project } = workspace;
  const called = project.gates.flatMap(({ run, cwd }) =>
    [...run.matchAll(/(?:^|[;&|])\s*(?:(?:(?:ba)?sh|node|python3?|ruby) +)?(?:\.\/)?([\w./-]+)/gm)].map(([, path]) =>
      inDir(cwd, `${path}`),
    ),
  );
  const isCheck = (path: string): boolean =>
    called.includes(path) ||
    (project.apps.some(({ scripts }) => scripts === parentOf(path)) && PHASES.includes(nameOf(path) as Phase));
  const kinds = [CODE, SCRIPT, TOOL_SETTINGS, HOOK_SETTINGS, HOOK_CALLERS, IGNORE_LIST, MAKEFILE];
  const names = [...MANIFEST_NAMES, STOP_SETTINGS, nameOf(WORKFLOW)];
  const changed = after.differences(before).filter((path) => before.get(path)?.id !== after.get(path)?.id);
  const paths = changed.filter(
    (path) =>
      isCheck(path) ||
      (!NOT_OURS.test(path) && (names.includes(nameOf(path)) || kinds.some((kind) => kind.test(path)))),
  );
  const textsIn = (snapshot: Snapshot) =>
    textsOf(
      repo,
      tree,
      paths.map((path) => snapshot.get(path)),
    );
  const [old, now] = [await textsIn(before), await textsIn(after)];
  const edits = paths
    .map((path, at) => ({ path, before: old[at], after: now[at] }))
    .filter((edit): edit is Edit => edit.before !== undefined && edit.after !== undefined);
  const found = loosenedCode(
    edits.filter(({ path, after }) => CODE.test(path) && !isWithin(path, LIB_DIR) && !GENERATED.test(after)),
  );
  if (changed.some((path) => isWithin(path, RUNTIME_DIR) && before.get(path))) {
    found.push({
      kind: 'script',
      path: RUNTIME_DIR,
      message: 'the runtime is changed. create-snuff-bins --check verifies it',
    });
  }
  for (const edit of edits) {
    try {
      const [kind, messages] = readEdit(edit, isCheck(edit.path), await import('../../config/parsers.js'));
      found.push(...messages.map((message) => ({ kind, path: edit.path, message })));
    } catch (error) {
      // Settings that do not parse fail the check that reads them.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return found;
}
