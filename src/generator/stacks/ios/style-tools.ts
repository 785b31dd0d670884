import { posix } from 'node:path';
import { foldersAbove, inDir, isWithin, relativeTo } from '../../../runtime/model/paths.js';
import { captures, pathsFrom, stringsAt } from '../../../runtime/stacks/manifest-values.js';
import { lockwoodFormat } from '../../../runtime/tools/ios/lockwood-format.js';
import { swiftFormat } from '../../../runtime/tools/ios/swift-format.js';
import { swiftLint } from '../../../runtime/tools/ios/swiftlint.js';
import { AppChecks } from '../app-checks.js';
import type { DetectionContext, FileCommand, Setup, ToolChoice } from '../detector.js';

const NOT_SOURCES = ['!.*/*', '!Pods', '!Carthage', '!DerivedData'];
/** What `swiftFormatConfig` writes. JSON has no place for a comment that would say so. */
const STARTING_SETTINGS = /^\{\s*"version": 1,\s*"lineLength": 120,\s*"indentation": \{[^}]*\}\s*\}\s*$/;

export interface StyleValues {
  format: FileCommand[];
  lint: FileCommand[];
}

/** swift-format's own default is two spaces and 100 columns, which would rewrite most code written in Xcode. */
function swiftFormatConfig(sources: string[]): string {
  const indents = sources.flatMap((text) => captures(text, /^\S.*\{\n+([ \t]+)\S/gm));
  const usedBy = (indent: string): number => indents.filter((used) => used === indent).length;
  const [indent = ''] = ['    ', '  ', '\t'].sort((a, b) => usedBy(b) - usedBy(a));
  const indentation = indent === '\t' ? { tabs: 1 } : { spaces: indent.length };
  return `${JSON.stringify({ version: 1, lineLength: 120, indentation }, null, 2)}\n`;
}

/**
 * SwiftLint passes over `included:` when it is given files, and fails when `excluded:` leaves it none. So the step
 * applies both, as patterns from the app's folder.
 */
function swiftLintPatterns(home: string, dir: string, context: DetectionContext): string[] {
  const listed = (key: string) => pathsFrom(home, stringsAt(context.files.data(inDir(home, swiftLint.config)), key));
  const inApp = (paths: string[]): string[] =>
    paths
      .filter((path) => path !== dir && isWithin(path, dir))
      .flatMap((path) => [...new Set(['', '*/'].map((depth) => relativeTo(dir, path).replaceAll('**/', depth)))])
      .map((glob) => glob.replace(/\*+/g, '*').replace(/[?[]/g, '[$&]'));
  const included = listed('included');
  const only = included.some((path) => isWithin(dir, path)) ? [] : inApp(included);
  return [
    ...(only.length > 0 ? only : ['*']).map(swiftFilesIn),
    ...inApp(listed('excluded')).map((glob) => `!${glob}`),
  ];
}

/** `each_file` knows a pattern by its star, so a single file gets one too. */
function swiftFilesIn(glob: string): string {
  if (glob.endsWith('.swift')) return glob.includes('*') ? glob : `${glob}*`;
  return glob.endsWith('*') ? `${glob}.swift` : `${glob}/*.swift`;
}

function swiftLintCommand(home: string, dir: string, context: DetectionContext): FileCommand {
  const isPod = /^\s*pod ["']SwiftLint["']/m.test(context.files.text(inDir(dir, 'Podfile')) ?? '');
  const config = home === dir ? [] : ['--config', posix.relative(`/${dir}`, `/${home}/${swiftLint.config}`)];
  return {
    patterns: [...new Set([...swiftLintPatterns(home, dir, context), ...NOT_SOURCES])],
    argv: [isPod ? 'Pods/SwiftLint/swiftlint' : 'swiftlint', ...swiftLint.args, ...config],
    onlyChanged: false,
  };
}

/** The formatter and the linter. `mayAdd` allows swift-format, which comes with Swift, where the app has neither. */
export function chooseStyleTools(dir: string, context: DetectionContext, mayAdd: boolean): Setup<StyleValues> {
  const { files } = context;
  const homeOf = ({ config }: { config: string }): string | undefined =>
    [dir, ...foldersAbove(dir)].find((folder) => files.has(inDir(folder, config)));
  const swiftLintHome = homeOf(swiftLint);
  const own = [swiftFormat, lockwoodFormat].find(homeOf);
  const checks = new AppChecks(dir, context, /\.swift$/);
  const adds = mayAdd && context.mayAddTools && checks.defaultScope(Boolean(own ?? swiftLintHome)) !== 'nothing';
  const isOurs = adds || STARTING_SETTINGS.test(files.text(inDir(dir, swiftFormat.config)) ?? '');
  const onlyChanged = isOurs && !checks.isNew;
  const formatter = adds ? swiftFormat : own;

  const choices: ToolChoice[] = [];
  const values: StyleValues = { format: [], lint: [] };
  const patterns = ['*.swift', ...NOT_SOURCES];
  const choose = (step: keyof StyleValues, tool: { name: string; config: string }, command: FileCommand): void => {
    const why = adds ? 'added: it has no formatter or linter' : `it has a ${tool.config}`;
    choices.push({ step, tool: tool.name, why });
    values[step].push(command);
  };
  if (formatter) choose('format', formatter, { patterns, argv: formatter.format, onlyChanged });
  if (formatter === swiftFormat)
    choose('lint', swiftFormat, { patterns, argv: swiftFormat.lint, onlyChanged, onlyNew: onlyChanged });
  if (swiftLintHome) choose('lint', swiftLint, swiftLintCommand(swiftLintHome, dir, context));

  const sources = (): string[] =>
    context.filesOf(dir).flatMap((path) => (path.endsWith('.swift') ? (files.text(inDir(dir, path)) ?? []) : []));
  return {
    choices,
    values,
    configFiles: adds ? { [inDir(dir, swiftFormat.config)]: swiftFormatConfig(sources()) } : {},
  };
}
