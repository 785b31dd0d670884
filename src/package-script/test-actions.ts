import { inDir, ROOT } from '../runtime/model/paths.js';
import { shellQuote } from '../runtime/model/shell-quote.js';
import type { Command } from '../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../runtime/stacks/javascript-steps/tool-context.js';
import { CODE, javascriptTests } from '../runtime/stacks/javascript-tests.js';
import { withFlags } from '../runtime/tools/javascript/families.js';
import { type TestRunner, type ToolCall, wordsOf } from '../runtime/tools/javascript/tool.js';
import { asArguments, excluding, FIXTURE, fromRunFolder, givenFiles } from './given-files.js';
import type { Action, Request, Run } from './request.js';

const NAMED_TEST = /[._-](?:test|spec)\.[cm]?[jt]sx?$/;

type Call = ToolCall<TestRunner>;

/** The app's test files. Plain names in a test folder count only where no test is marked by its name. */
function testsOf({ app, isFile }: Request): Set<string> {
  const files = app.ownFiles().filter((path) => !FIXTURE.test(path));
  const known = files.filter(javascriptTests.isTest);
  const hasMarked = known.some((path) => NAMED_TEST.test(path));
  const plain = known.filter((path) => !hasMarked || /__tests__\/|(?:^|\/)test\.\w+$/.test(path));
  return new Set([...files.filter((path) => NAMED_TEST.test(path)), ...plain].filter(isFile));
}

function runOf(command: Command, call: Call, isWhole: boolean, { report, flags }: Request): Run {
  const adapted = command.measure?.adapt?.(call, { isWhole, report }) ?? call;
  return { command, words: wordsOf({ ...adapted, added: [...adapted.added, ...flags] }) };
}

function forgiving(call: Call): Call {
  const flag = call.tool.withoutTests;
  return flag ? { ...call, options: withFlags(call.options, [flag]) } : call;
}

/** A runner may match a path anywhere in a name, so also in a nested app or a worktree. */
function keptOut(call: Call, request: Request): Call {
  const folders = request.leftOut.map((folder) => fromRunFolder(request, folder));
  const exclusion = call.tool.exclusion?.(contextOf(request.plan.runsIn ?? request.app));
  return { ...call, added: excluding(folders, exclusion) };
}

function onFiles(command: Command, call: Call, files: string[], isWhole: boolean, request: Request): Action[] {
  if (files.length === 0) return [`No files for ${call.tool.name}.`];
  const lists = asArguments(request, files, call.tool.escape);
  return lists.map((operands) => runOf(command, { ...call, operands }, isWhole && lists.length === 1, request));
}

function wholeSuite(command: Command, written: Call, request: Request): Action[] {
  const { app, plan, leftOut } = request;
  const tests = [...testsOf(request)];
  const notes = tests.length === 0 ? ['snuff: no tests'] : [];
  // A runner's settings may name tests that we would not take for any.
  const hasSettings = written.tool.config?.files.some((name) => app.files.has(inDir(app.dir, name)));
  if (tests.length === 0 && !plan.scripts && !hasSettings) return notes;
  const call = keptOut(tests.length === 0 || plan.runsIn ? forgiving(written) : written, request);
  const { discovers, onSources } = call.tool;
  const everywhere = { ...request, paths: [] };
  if (plan.runsIn && onSources) {
    const operands = [(call.tool.onFolder ?? shellQuote)(`./${fromRunFolder(request, '')}`)];
    return [...notes, runOf(command, { ...call, operands }, false, request)];
  }
  if (plan.runsIn || command.listsFiles) return [...notes, ...onFiles(command, call, tests, !plan.runsIn, request)];
  if (discovers && call.operands.length === 0 && (app.dir === ROOT || leftOut.length > 0)) {
    const found = givenFiles(everywhere, (path) => discovers(path, contextOf(app)) && !FIXTURE.test(path));
    return [...notes, ...onFiles(command, call, found, true, request)];
  }
  return [...notes, runOf(command, call, true, request)];
}

/** Whether the paths narrow the run. Any test may cover a source, and only some runners can tell which do. */
export function narrowsTests(call: Call, request: Request): boolean {
  if (request.paths.length === 0) return false;
  if (call.tool.onSources) return true;
  const tests = testsOf(request);
  return request.paths.every((path) => tests.has(path) || !CODE.test(path));
}

export function testActions(command: Command, written: Call, request: Request): Action[] {
  if (!narrowsTests(written, request)) return wholeSuite(command, written, request);
  const { onTests, onSources } = written.tool;
  const tests = testsOf(request);
  const files = givenFiles(request, (path) => (onSources ? CODE.test(path) && !FIXTURE.test(path) : tests.has(path)));
  const call = keptOut(forgiving(written), request);
  const select = files.every((file) => tests.has(file)) ? onTests : onSources;
  return onFiles(command, { ...call, options: select?.(call.options) ?? call.options }, files, false, request);
}
