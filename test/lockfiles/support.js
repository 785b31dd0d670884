import { needs } from '../support/toolchain.js';

const BERRY =
  'mkdir -p ../path; ln -sf "$(command -v yarn-berry)" ../path/yarn; echo "nodeLinker: node-modules" >.yarnrc.yml';

/** `install` writes the lockfile and installs. */
export const MANAGERS = {
  npm: { lockfile: 'package-lock.json', install: 'npm install --ignore-scripts', link: '*' },
  pnpm: { lockfile: 'pnpm-lock.yaml', install: 'pnpm install --no-frozen-lockfile', link: 'workspace:*' },
  yarn: { lockfile: 'yarn.lock', install: 'yarn install', link: '*' },
  'yarn-berry': { lockfile: 'yarn.lock', install: `${BERRY}; yarn-berry install --no-immutable`, link: 'workspace:*' },
  bun: { lockfile: 'bun.lock', install: 'bun install --linker hoisted', link: 'workspace:*' },
};

export const managers = () => Object.entries(MANAGERS).map(([name, manager]) => [name, manager, needs(name)]);

/** The manifests of a workspace. `members` maps the folders under `packages/` to their fields. */
export function workspace(manager, members, rootFields = {}) {
  const manifests = Object.entries(members).map(([name, fields]) => [
    `packages/${name}/package.json`,
    { name: `@shop/${name}`, version: '1.0.0', ...fields },
  ]);
  return {
    '.gitignore': 'node_modules/\n.yarn/\n',
    'package.json': { name: 'shop', private: true, workspaces: ['packages/*'], ...rootFields },
    ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': 'packages:\n  - packages/*\n' }),
    ...Object.fromEntries(manifests),
  };
}
