import { foldersAbove, inDir, nameOf, ROOT } from '../model/paths.js';
import { hasPackageTests } from './go-tests.js';
import { dependencyPaths, isInRepo } from './manifest-values.js';
import type { RepoFiles, Stack } from './stack.js';

export const GO_MOD = 'go.mod';
const GO_WORK = 'go.work';

/** What follows a keyword in a go.mod or go.work, one string for each line of its blocks too. */
function directives(path: string, keyword: string, files: RepoFiles): string[] {
  const text = files.text(path)?.replace(/\/\/.*/g, '') ?? '';
  const found = text.matchAll(new RegExp(`^[ \\t]*${keyword}\\b[ \\t]*(?:\\(([^]*?)^[ \\t]*\\)|(.*))`, 'gm'));
  return [...found].flatMap(([, block, line]) => (block ?? line ?? '').split('\n'));
}

function foldersIn(dir: string, words: string[]): string[] {
  return dependencyPaths(dir, words.map((word) => word.trim().replace(/^["`]|["`]$/g, '')).filter(Boolean));
}

function replacements(dir: string, name: string, files: RepoFiles): string[] {
  const lines = directives(inDir(dir, name), 'replace', files);
  return foldersIn(
    dir,
    lines.flatMap((line) => /=>\s*(["`]?[./].*)/.exec(line)?.[1] ?? []),
  );
}

function modulesUsedIn(dir: string, files: RepoFiles): string[] {
  return foldersIn(dir, directives(inDir(dir, GO_WORK), 'use', files));
}

/** The nearest go.work, when it lists the module in `dir`. */
export function goWorkspace(dir: string, files: RepoFiles): { dir: string; modules: string[] } | undefined {
  const nearest = [dir, ...foldersAbove(dir)].find((folder) => files.has(inDir(folder, GO_WORK)));
  const modules = nearest ? modulesUsedIn(nearest, files) : [];
  return nearest && modules.includes(dir) ? { dir: nearest, modules } : undefined;
}

export const go: Stack = {
  name: 'go',
  extensions: ['.go'],
  isConfig: (path) => /^go\.(?:mod|sum|work)/.test(nameOf(path)) || /^vendor\/|(?:^|\/)testdata\//.test(path),
  describe(dir, files) {
    const workspace = goWorkspace(dir, files);
    // The modules of a workspace may import each other with no `require`, so each depends on all the others.
    const siblings = workspace ? [...workspace.modules, ...replacements(workspace.dir, GO_WORK, files)] : [];
    const workFiles = [dir, ...foldersAbove(dir)].map((folder) => inDir(folder, GO_WORK));
    return {
      dependsOn: [...siblings, ...replacements(dir, GO_MOD, files)].filter((path) => path !== dir),
      packageName:
        directives(inDir(dir, GO_MOD), 'module', files)
          .join('')
          .replace(/[\s"`]/g, '') || undefined,
      tools: [{ name: 'go', versionArgs: ['version'] }],
      install: { dir, files: [inDir(dir, GO_MOD), inDir(dir, 'go.sum'), ...workFiles], installed: [] },
    };
  },
  isTested: hasPackageTests,
  workspaceMembers: (files) =>
    modulesUsedIn(ROOT, files).filter((dir) => isInRepo(dir) && files.has(inDir(dir, GO_MOD))),
};
