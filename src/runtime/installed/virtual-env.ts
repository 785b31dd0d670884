import { captures } from '../stacks/manifest-values.js';
import { namesIn, tryRead } from '../state/disk.js';
import { type Environment, type Package, plainName } from './package.js';

const MODULE = /^(\w+)(?:\.py|(?:\.[\w-]+)?\.so)?$/;
const TAKES_EFFECT = /(?<!distutils-precedence)\.pth$|-stubs$|^sitecustomize/;
const OPTIONAL = /^Requires-Dist: ([\w.-]+).*extra == ["'](?!dev|test|doc|lint)/gm;
const FOR_DEVELOPERS = /^Requires-Dist: ([\w.-]+).*extra == ["'](?:dev|test|doc|lint)/gm;
const REQUIRED = /^Requires-Dist: (?!.*extra ==)([\w.-]+)/gm;

function packageOf(name: string, site: string, entries: string[], version = ''): Package {
  return {
    name,
    place: version ? `${site}/${plainName(name)}.dist-info` : `${site}/${name}`,
    version,
    modules: entries.flatMap((entry) => MODULE.exec(entry)?.[1] ?? []),
    contents: entries.map((entry) => `${site}/${entry}`),
    isPlugin: entries.some((entry) => TAKES_EFFECT.test(entry)),
  };
}

function packagesIn(root: string, site: string): Package[] {
  const entries = namesIn(`${root}/${site}`).filter((entry) => !/^(?:__pycache__|_virtualenv)/.test(entry));
  const loose = new Set(entries);
  const distributions = entries.flatMap((entry): Package | [] => {
    const [, name, version = ''] = /^(.+?)-(.+)\.dist-info$/.exec(entry) ?? [];
    if (!name) return [];
    const read = (file: string): string => tryRead(`${root}/${site}/${entry}/${file}`) ?? '';
    const owned = [...new Set(captures(read('RECORD'), /^([^/,\s]+)/gm))].filter((top) => entries.includes(top));
    for (const top of owned) loose.delete(top);
    const found = packageOf(name, site, owned, version);
    // A step may turn a copy of a folder into an editable install, which is still the same package.
    const folder = /^(?=.*dir_info).*"url": *"([^"]+)/s.exec(read('direct_url.json'))?.[1];
    const metadata = read('METADATA');
    return {
      ...found,
      version: folder ?? version,
      isLink: folder !== undefined,
      isPlugin: found.isPlugin || /^\[(?:pytest11|flake8)/m.test(read('entry_points.txt')),
      optional: captures(metadata, OPTIONAL),
      forDevelopers: captures(metadata, FOR_DEVELOPERS),
      requires: captures(metadata, REQUIRED),
    };
  });
  const copied = [...loose].filter((entry) => MODULE.test(entry) || TAKES_EFFECT.test(entry));
  // pip upgrades itself, and no check uses it.
  return [...distributions, ...copied.map((entry) => packageOf(entry, site, [entry]))].filter(
    ({ name }) => name !== 'pip',
  );
}

export function readVirtualEnv(root: string, [venv]: string[]): Environment {
  const config = `${venv}/pyvenv.cfg`;
  const settings = tryRead(`${root}/${config}`) ?? '';
  const sites = namesIn(`${root}/${venv}/lib`).map((name) => `${venv}/lib/${name}/site-packages`);
  const packages = sites.flatMap((site) => packagesIn(root, site));
  const version = /^version\w* *= *(\d+\.\d+)/m.exec(settings)?.[1];
  const traits = { modules: [], contents: [], isPlugin: true, version: `${version}` };
  if (version) packages.push({ ...traits, name: `Python ${version}`, place: config, origin: 'interpreter' });
  if (/^include-system-site-packages *= *true/m.test(settings)) {
    packages.push({ ...traits, name: "the system's site-packages", place: `${venv}`, origin: 'machine' });
  }
  return { packages, watched: [config, ...sites] };
}
