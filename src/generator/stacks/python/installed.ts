import { getOrMake } from '../../../runtime/model/get-or-make.js';
import { inDir } from '../../../runtime/model/paths.js';
import { stringsAt } from '../../../runtime/stacks/manifest-values.js';
import {
  type Manager,
  managerOf,
  membersOf,
  packageName,
  projectName,
  pyprojectIn,
  REQUIREMENTS_FILES,
  type Requirement,
  requirementsFiles,
  requirementsOf,
} from '../../../runtime/stacks/python-workspace.js';
import { ownCommands } from '../../checks/own-checks.js';
import type { DetectionContext } from '../detector.js';
import { ownInstalls } from './own-installs.js';
import { setupRequirements } from './setuptools.js';

const CHECKING_TOOL =
  /^(?:pytest.*|coverage|ruff|black|isort|yapf|autopep8|flake8|pylint|mypy|(?:based)?pyright|ty|pyrefly)$/;
const CHECKING_PURPOSE = /^(?:dev|tests?|testing|lint(?:ing)?|typ(?:es|ing|echeck))$/;

/** What goes into one environment, apart from the tools that nothing names. It is the same for every member. */
export interface Installed {
  manager: Manager;
  groups: string[];
  extras: string[];
  /** Requirements files, from the environment's folder. */
  lists: string[];
  /** Requirements that the package manager would not find by itself. */
  packages: string[];
  flags: string[];
  /** Whether pip can install the project itself. */
  isPackage: boolean;
  /** The names of the packages that the member in `dir` can count on. */
  namesIn(dir: string): Set<string>;
}

/** uv would lock such a project for every Python that it supports, which its requirements may not allow. */
function installsWithPip(root: string, context: DetectionContext): boolean {
  const inCi = ownCommands(root, context).filter(({ trigger }) => trigger === 'ci');
  const lines = inCi.map(({ words }) => words.join(' '));
  const usesPip =
    inCi.some(({ via }) => via.some(({ runner }) => runner === 'tox')) ||
    lines.some((line) => /\bpip3? install /.test(line));
  return usesPip && !lines.some((line) => /^uv (?:sync|run|lock|export)\b/.test(line));
}

function readInstalled(root: string, context: DetectionContext): Installed {
  const { files } = context;
  const own = ownInstalls(root, context);
  const manager = managerOf(root, files, installsWithPip(root, context));
  const usesPip = manager === 'pip';
  const declaredIn = (dir: string): Requirement[] => [...requirementsOf(dir, files), ...setupRequirements(dir, files)];
  const requirements = [root, ...membersOf(root, files)].flatMap(declaredIn);
  const wanted = (kind: 'group' | 'extra', asked: string[]): string[] => {
    const isWanted = (name: string, holder: string): boolean =>
      asked.includes(holder) ||
      own.flags.includes(`--all-${kind}s`) ||
      CHECKING_TOOL.test(name) ||
      CHECKING_PURPOSE.test(holder);
    return requirements.flatMap(({ name, [kind]: holder }) => (holder && isWanted(name, holder) ? holder : []));
  };
  // Under pip, a `dev` group may want a newer Python than this one. So the groups that the checks name are enough.
  const groups = [...new Set(usesPip && own.groups.length > 0 ? own.groups : wanted('group', own.groups))].sort();
  // A setup.py may work out its extras as it runs.
  const extras = [...new Set([...wanted('extra', own.extras), ...(usesPip ? own.extras : [])])].sort();
  const usual = usesPip ? REQUIREMENTS_FILES.filter((name) => files.has(inDir(root, name))) : [];
  const lists = [...new Set([...usual, ...own.lists])];
  const inLists = requirementsFiles(root, files, lists).flatMap((path) => files.text(path)?.split('\n') ?? []);

  const pyproject = pyprojectIn(root, files);
  const isPackage = files.has(inDir(root, 'setup.py')) || stringsAt(pyproject, 'build-system.requires').length > 0;
  const listed = new Set(inLists);
  const isLeftToUs = ({ text, group, extra }: Requirement): boolean =>
    group ? groups.includes(group) : !isPackage && !listed.has(text) && (!extra || extras.includes(extra));
  const loose = usesPip ? requirements.filter(isLeftToUs).map(({ text }) => text) : [];
  const isInstalled = ({ group, extra }: Requirement): boolean =>
    (!group || groups.includes(group)) && (!extra || extras.includes(extra));
  const known = new Set([...requirements.filter(isInstalled).map(({ name }) => name), ...inLists.map(packageName)]);
  const itself = [root, ...membersOf(root, files)].map((dir) => projectName(dir, files));
  const unlisted = own.packages.filter((text) => !known.has(packageName(text)) && !itself.includes(packageName(text)));
  return {
    manager,
    groups,
    extras,
    lists,
    packages: [...new Set([...loose, ...unlisted])].filter(Boolean),
    flags: own.flags,
    isPackage,
    namesIn: (dir) =>
      new Set([
        ...[dir, root]
          .flatMap(declaredIn)
          .filter(isInstalled)
          .map(({ name }) => name),
        ...[...inLists, ...own.packages].map(packageName),
      ]),
  };
}

const installedRead = new WeakMap<DetectionContext, Map<string, Installed>>();

export function installedFor(root: string, context: DetectionContext): Installed {
  const byRoot = installedRead.get(context) ?? new Map<string, Installed>();
  installedRead.set(context, byRoot);
  return getOrMake(byRoot, root, () => readInstalled(root, context));
}
