import { posix } from 'node:path';
import { pathsFrom } from '../../../runtime/stacks/manifest-values.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { best } from '../app-checks.js';
import type { App, Call, Recipe } from './recipe.js';

/** Not `build`, which is the user's own, with whatever options they gave it. */
const FOLDER = '.build/cmake';
const VALUED =
  /^(?:-[A-Zjt]|--(?:build|build-config|preset|config|target|parallel|test-dir|toolchain|timeout|repeat|output-junit))$/;
const NAMES_A_FOLDER = /^(?:-[SBH]|--(?:build|test-dir)(?:=|$))/;
const NEEDS_MORE = /^-D\w*(?:VALGRIND|SANITI|[ATU]B?SAN|COVERAGE|FUZZ|_COMPILER|TOOLCHAIN)\w*=(?!OFF$|FALSE$|0$)/i;

/** Each option with its value, and each other word alone. */
function optionsOf({ args }: OwnCheck): string[][] {
  const options: string[][] = [];
  for (const word of args) {
    const last = options.at(-1);
    if (last?.length === 1 && VALUED.test(`${last[0]}`) && !word.startsWith('-')) last.push(word);
    else options.push([word]);
  }
  return options;
}

function flagsOf(check: OwnCheck): string[] {
  return optionsOf(check)
    .filter(([name = '']) => name.startsWith('-') && !NAMES_A_FOLDER.test(name))
    .flat();
}

function buildFolderOf(check: OwnCheck): string {
  const named = optionsOf(check).find(([name = '']) => /^(?:-B|--(?:build|test-dir)(?:=|$))/.test(name));
  return posix.join(check.cwd, named?.join('').replace(/^(?:-B|--build|--test-dir)=?/, '') ?? '.', '.');
}

function configures(check: OwnCheck, { dir }: App): boolean {
  const [source = '.'] = optionsOf(check).flatMap(([name = '', value]) =>
    /^-[SH]/.test(name) ? (value ?? name.slice(2)) : name.startsWith('-') ? [] : name,
  );
  return `${check.cwd}${source}`.includes('$') || pathsFrom(check.cwd, [source])[0] === dir;
}

/** Of the calls whose flags can be used in our folder, the first that needs least of the machine, with all that have the same. */
function firstOf(checks: OwnCheck[], unfit: RegExp): { flags: string[]; standsFor: OwnCheck[] } {
  const usable = checks.filter((check) => !flagsOf(check).some((word) => word.includes('$') || unfit.test(word)));
  const lightest = best(usable, (check) => -flagsOf(check).filter((flag) => NEEDS_MORE.test(flag)).length);
  const flags = lightest ? flagsOf(lightest) : [];
  return { flags, standsFor: usable.filter((check) => `${flagsOf(check)}` === `${flags}`) };
}

export const cmake: Recipe = {
  tools: /^(?:cmake|ctest)$/,
  choosesJob: true,
  calls(app) {
    const isBuild = ({ args }: OwnCheck): boolean => args.includes('--build');
    const configure = firstOf(
      app.checks.filter((check) => check.tool === 'cmake' && !isBuild(check) && configures(check, app)),
      /^--workflow|Visual Studio|^Xcode$|MinGW|NMake/,
    );
    const isSameJob = (check: OwnCheck): boolean =>
      configure.standsFor.some(
        (one) => one.source === check.source && one.name === check.name && buildFolderOf(one) === buildFolderOf(check),
      );
    const later = (isWanted: (check: OwnCheck) => boolean): OwnCheck[] => app.checks.filter(isSameJob).filter(isWanted);
    // These presets name a folder of their own, and ctest's other modes submit to a dashboard.
    const build = firstOf(later(isBuild), /^--preset|^(?:install|package|deploy)/);
    const test = firstOf(
      later(({ tool }) => tool === 'ctest'),
      /^--preset|^-[DST]$/,
    );
    const building: Call[] = [
      { step: 'build', argv: ['cmake', '-S', '.', '-B', FOLDER, ...configure.flags], standsFor: configure.standsFor },
      { step: 'build', argv: ['cmake', '--build', FOLDER, ...build.flags], standsFor: build.standsFor },
    ];
    const lists = app.paths.filter((path) => /CMakeLists\.txt$|\.cmake$/.test(path));
    if (!lists.some((path) => /enable_testing|include\s*\(\s*CTest/i.test(app.text(path)))) return building;
    const flags = test.flags.includes('--output-on-failure') ? test.flags : ['--output-on-failure', ...test.flags];
    return [
      ...building,
      // `bin/changed` runs no build step, and ctest would run the programs of the last one.
      ...building.map((call): Call => ({ ...call, step: 'test' })),
      { step: 'test', argv: ['ctest', '--test-dir', FOLDER, ...flags], standsFor: test.standsFor },
    ];
  },
  leavesBehind: ['/.build/'],
};
