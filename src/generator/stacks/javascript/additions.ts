import { inDir } from '../../../runtime/model/paths.js';
import { declaredIn } from '../../../runtime/stacks/javascript-steps/package.js';
import { dependenciesIn, fieldsOf, MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import type { Wanted } from '../../../runtime/tools/javascript/tool.js';
import type { Addition } from '../detector.js';
import type { DetectedApp } from './app.js';

/** `name` holds no character that is special in a regular expression. */
function lockedVersion(app: DetectedApp, name: string, declaredAt: string): string | undefined {
  const { files, workspace, manager } = app;
  const installed = [declaredAt, workspace.dir].map((dir) => inDir(dir, `node_modules/${name}/${MANIFEST}`));
  const version = installed.map((path) => fieldsOf(files.data(path)).version).find(Boolean);
  if (version) return String(version);
  const lock = manager.lockfiles.map((lockfile) => files.text(inDir(workspace.dir, lockfile)) ?? '').join('\n');
  const entries = [
    `^"?${name}@.*:\\n\\s+version:? "?`,
    `"node_modules/${name}": \\{\\s*"version": "`,
    `[\\s"']/?${name}@`,
  ];
  return entries.map((entry) => new RegExp(`${entry}(\\d+\\.\\d+\\.[\\w.-]+)`, 'm').exec(lock)?.[1]).find(Boolean);
}

function addCommand({ manager, workspace }: DetectedApp, cwd: string): string[] {
  const isRoot = cwd === workspace.dir && workspace.members.size > 0;
  switch (manager.name) {
    case 'npm':
      return ['npm', 'install', '--save-dev', '--no-audit', '--no-fund'];
    case 'pnpm':
      return [
        ...['pnpm', 'add', '--save-dev'],
        ...(isRoot ? ['--workspace-root'] : []),
        ...(manager.standsApart ? ['--ignore-workspace'] : []),
      ];
    case 'yarn':
      return ['yarn', 'add', '--dev', ...(isRoot && !manager.isBerry ? ['--ignore-workspace-root-check'] : [])];
    case 'bun':
      return ['bun', 'add', '--dev'];
  }
}

/** Added at the workspace's root, so that the same command serves every member. */
export function additionsFor(app: DetectedApp, wanted: Wanted[]): Addition[] {
  const missing = new Map(wanted.filter(({ name }) => !declaredIn(app, name)).map((one) => [one.name, one]));
  const specs: string[] = [];
  const additions: Addition[] = [];
  for (const { name, range, with: leader } of missing.values()) {
    const cwd = leader && declaredIn(app, leader);
    if (!leader || !cwd) {
      specs.push(range ? `${name}@${range}` : name);
      continue;
    }
    const declared = String(dependenciesIn(cwd, app.files)[leader]);
    const version = lockedVersion(app, leader, cwd) ?? (declared.includes(':') ? 'latest' : declared);
    additions.push({ cwd, argv: [...addCommand(app, cwd), `${name}@${version}`] });
  }
  const cwd = app.workspace.dir;
  return specs.length > 0 ? [{ cwd, argv: [...addCommand(app, cwd), ...specs.sort()] }, ...additions] : additions;
}
