import { delimiter, dirname, relative } from 'node:path';
import { childrenOf, linkTextOf, tryRead } from '../state/disk.js';
import type { Environment, Package } from './package.js';

/** Where pnpm, bun and Yarn keep the packages that they link to. */
const STORE = /(?:^|\/)\.(?:pnpm|bun|store)\/|\/links\//;

function versionIn(folder: string): string {
  try {
    return `${JSON.parse(tryRead(`${folder}/package.json`) ?? '').version}`;
  } catch {
    return '';
  }
}

/** Node also looks in every folder above the repo, and in `NODE_PATH`. */
function machineFolders(root: string): string[] {
  const folders = process.env.NODE_PATH?.split(delimiter).filter(Boolean) ?? [];
  for (let at = root; at !== dirname(at); at = dirname(at)) folders.push(`${dirname(at)}/node_modules`);
  return folders.map((folder) => relative(root, folder));
}

export function readNodeModules(root: string, folders: string[]): Environment {
  const watched: string[] = [];
  const packagesIn = (folder: string, scope = ''): Package[] => {
    watched.push(folder);
    return childrenOf(`${root}/${folder}`).flatMap((entry) => {
      const [name, place] = [scope + entry.name, `${folder}/${entry.name}`];
      if (entry.name.startsWith('.')) return [];
      if (entry.name.startsWith('@')) return packagesIn(place, `${name}/`);
      const target = entry.isSymbolicLink() ? `${linkTextOf(`${root}/${place}`)}` : '';
      return {
        name,
        place,
        version: target || versionIn(`${root}/${place}`),
        modules: [name],
        contents: [`${place}/.`],
        isPlugin: scope === '@types/',
        isLink: target !== '' && !STORE.test(target),
      };
    });
  };
  const own = folders.flatMap((folder) => packagesIn(folder));
  const names = new Set(own.map(({ name }) => name));
  const others = machineFolders(root)
    .flatMap((folder) => packagesIn(folder))
    .filter(({ name }) => !names.has(name));
  return { packages: [...own, ...others.map((one): Package => ({ ...one, origin: 'machine' }))], watched };
}
