import { scriptFolders } from '../model/layout.js';
import { nameOf, ROOT } from '../model/paths.js';
import type { Toolchain } from '../model/project.js';
import { installOf, UNREAD_BY_INSTALL } from './javascript-install.js';
import { outputsOf } from './javascript-outputs.js';
import { packageScriptTraits } from './javascript-steps/step-traits.js';
import { BUN_TYPES } from './javascript-steps/test-step.js';
import { javascriptTests, supportsTests } from './javascript-tests.js';
import {
  dependenciesIn,
  fieldsOf,
  LOCKFILES,
  localDependencies,
  manifestIn,
  memberGlobs,
  RUNTIME_FIELDS,
  workspaceOf,
} from './javascript-workspace.js';
import { isInRepo } from './manifest-values.js';
import type { RepoFiles, Stack } from './stack.js';

const CONFIG_NAME =
  /^(?:package\.json|[jt]sconfig.*\.json|biome\.jsonc?|bunfig\.toml|pnpm-workspace\.yaml|\.editorconfig|\.[\w-]+(?:rc(?:\.\w+)?|ignore))$|\.(?:config|setup|workspace)\.\w+$|^setupTests\./;

function describe(dir: string, files: RepoFiles): Toolchain {
  const workspace = workspaceOf(dir, files);
  const [{ manager }, install] = [workspace, installOf(workspace, files)];
  const { name, scripts } = manifestIn(dir, files);
  const testSteps = scriptFolders(dir).map((folder) => files.text(`${folder}/test`));
  const callsBun = [...Object.values(fieldsOf(scripts)), ...testSteps].some((script) =>
    /\bbunx?\s/.test(String(script)),
  );
  // With no test script, they make bun the runner.
  const hasBunTypes = [dir, install.dir].some((at) => BUN_TYPES.some((types) => types in dependenciesIn(at, files)));
  const programs = new Set(['node', manager, callsBun || hasBunTypes ? 'bun' : undefined]);
  const [dependsOn, runsOn] = [localDependencies(dir, files), localDependencies(dir, files, RUNTIME_FIELDS)];
  return {
    dependsOn,
    devOnly: dependsOn.filter((path) => isInRepo(path) && !runsOn.includes(path)),
    tools: [...programs].flatMap((name) => (name ? [{ name }] : [])),
    install,
    packageName: typeof name === 'string' ? name : undefined,
    outputs: outputsOf(dir, files),
  };
}

/** Only the top workspace is asked: one further down may be a fixture. */
function workspaceMembers(files: RepoFiles): string[] {
  const { members } = workspaceOf(ROOT, files);
  return [...members].filter((dir) => memberGlobs(dir, files).length === 0);
}

export const javascript: Stack = {
  name: 'javascript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.vue', '.svelte', '.astro'],
  configFolders: ['.config', 'patches', '.yarn/patches', '.yarn/plugins', '.yarn/releases'],
  isConfig: (path) => CONFIG_NAME.test(nameOf(path)) || Object.hasOwn(LOCKFILES, nameOf(path)) || supportsTests(path),
  unreadByInstall: UNREAD_BY_INSTALL,
  describe,
  traitsOfCall: (words, _step, dir, files) => packageScriptTraits(words, dir, files),
  workspaceMembers,
  tests: javascriptTests,
};

/** The two differ only in the tools that an app with none is given. */
export const typescript: Stack = { ...javascript, name: 'typescript' };
