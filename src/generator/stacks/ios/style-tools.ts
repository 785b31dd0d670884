import { foldersAbove, inDir, isWithin, relativeTo } from '../../../runtime/model/paths.js';
import { captures, pathsFrom, stringsAt } from '../../../runtime/stacks/manifest-values.js';
import type { DetectionContext, Setup, ToolChoice } from '../detector.js';
import { innerQuote, leftOutPattern } from '../file-listing.js';

const THIRD_PARTY = ['Pods', 'Carthage', 'DerivedData'];

/** swift-format's own default is two spaces and 100 columns, which would rewrite most code written in Xcode. */
function swiftFormatConfig(sources: string[]): string {
  const indents = sources.flatMap((text) => captures(text, /^\S.*\{\n+([ \t]+)\S/gm));
  const usedBy = (indent: string): number => indents.filter((used) => used === indent).length;
  const [indent = ''] = ['    ', '  ', '\t'].sort((a, b) => usedBy(b) - usedBy(a));
  const indentation = indent === '\t' ? { tabs: 1 } : { spaces: indent.length };
  return `${JSON.stringify({ version: 1, lineLength: 120, indentation }, null, 2)}\n`;
}

/**
 * SwiftLint passes over `included:` when it is given files, and fails when `excluded:` leaves it none. So the script
 * applies both, as `case` patterns from the app's folder.
 */
function swiftLintScope(home: string, dir: string, context: DetectionContext): { only: string[]; not: string[] } {
  const listed = (key: string) => pathsFrom(home, stringsAt(context.files.data(inDir(home, '.swiftlint.yml')), key));
  const inApp = (paths: string[]): string[] =>
    paths
      .filter((path) => path !== dir && isWithin(path, dir))
      .flatMap((path) => [...new Set(['', '*/'].map((depth) => relativeTo(dir, path).replaceAll('**/', depth)))]);
  const included = listed('included');
  return { only: included.some((path) => isWithin(dir, path)) ? [] : inApp(included), not: inApp(listed('excluded')) };
}

function casePattern(globs: string[]): string {
  const patterns = globs.map(
    (glob) => glob.replace(/\*+/g, '*').replace(/[^*]+/g, innerQuote) + (/(\*|\.swift)$/.test(glob) ? '' : '/*'),
  );
  return patterns.join(' | ');
}

/** The formatter and the linter. `mayAdd` allows swift-format, which comes with Swift, where the app has neither. */
export function chooseStyleTools(dir: string, context: DetectionContext, mayAdd: boolean): Setup {
  const { files } = context;
  const homeOf = (config: string): string | undefined =>
    [dir, ...foldersAbove(dir)].find((folder) => files.has(inDir(folder, config)));
  const swiftLintHome = homeOf('.swiftlint.yml');
  const lockwood = homeOf('.swiftformat') !== undefined;
  const configured = homeOf('.swift-format') !== undefined;
  const adds = mayAdd && context.mayAddTools && !configured && !lockwood && !swiftLintHome;
  const swiftFormat = configured || adds;

  const why = adds ? 'added: it has no formatter or linter' : 'it has a .swift-format';
  const choices: ToolChoice[] = [];
  if (swiftFormat)
    choices.push({ step: 'format', tool: 'swift-format', why }, { step: 'lint', tool: 'swift-format', why });
  else if (lockwood) choices.push({ step: 'format', tool: 'SwiftFormat', why: 'it has a .swiftformat' });
  if (swiftLintHome) choices.push({ step: 'lint', tool: 'SwiftLint', why: 'it has a .swiftlint.yml' });

  const scope = swiftLintHome ? swiftLintScope(swiftLintHome, dir, context) : { only: [], not: [] };
  const sources = (): string[] =>
    context.filesOf(dir).flatMap((path) => (path.endsWith('.swift') ? (files.text(inDir(dir, path)) ?? []) : []));
  return {
    choices,
    configFiles: adds ? { [inDir(dir, '.swift-format')]: swiftFormatConfig(sources()) } : {},
    values: {
      swiftFormat,
      lockwood,
      lints: swiftFormat || swiftLintHome !== undefined,
      swiftLint: swiftLintHome && {
        config:
          swiftLintHome !== dir && `${'../'.repeat(relativeTo(swiftLintHome, dir).split('/').length)}.swiftlint.yml`,
        fromPods: /^\s*pod ["']SwiftLint["']/m.test(files.text(inDir(dir, 'Podfile')) ?? ''),
        scope: scope.only.length + scope.not.length > 0 && {
          only: casePattern(scope.only) || '*',
          not: casePattern(scope.not),
        },
      },
      leftOut: leftOutPattern([...THIRD_PARTY, ...context.nestedIn(dir)]),
    },
  };
}
