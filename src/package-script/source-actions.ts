import { extname } from 'node:path';
import { LIB_DIR, STATE_DIR } from '../runtime/model/layout.js';
import { ROOT } from '../runtime/model/paths.js';
import type { Command } from '../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../runtime/stacks/javascript-steps/tool-context.js';
import { unquote } from '../runtime/tools/javascript/shell-words.js';
import { type SourceTool, type ToolCall, wordsOf } from '../runtime/tools/javascript/tool.js';
import { asArguments, excluding, fromRunFolder, givenFiles } from './given-files.js';
import { scopeOf } from './operand-scope.js';
import type { Action, Request, Run } from './request.js';

function spansTheApp(operand: string): boolean {
  return /^(?:\.\/?$|(?:\.\/)?\*\*)/.test(unquote(operand));
}

function runOf(command: Command, call: ToolCall<SourceTool>, { app, plan }: Request, files: string[] = []): Run {
  const { tool, options } = call;
  const words = wordsOf(call);
  if (plan.hasOurRules && command.isGradual)
    return {
      command,
      words: wordsOf({ ...call, options: [...options, '--reporter=github', '--max-diagnostics=none'] }),
      onlyNew: true,
    };
  if (!tool.traits([...options, ...call.added], contextOf(plan.runsIn ?? app))?.writesSources)
    return { command, words };
  // A linter passes with warnings that it could fix, so no form of it tells whether it would write.
  const isLinter = tool.isFixer || options[0] === 'lint';
  const check = isLinter ? undefined : wordsOf({ ...call, options: tool.reading(options) });
  return { command, words, rewrite: { files, check } };
}

/** Runs a formatter or a linter: as written for the whole app, and otherwise on the files that its script covers. */
export function sourceActions(command: Command, call: ToolCall<SourceTool>, request: Request): Action[] {
  const { app, plan, paths, flags, leftOut } = request;
  const { tool, operands } = call;
  const { options, extensions } = tool.onFiles(call.options, contextOf(plan.runsIn ?? app));
  const others = app.dir === ROOT ? [...leftOut, STATE_DIR, LIB_DIR] : leftOut;
  const inTheWay = operands.length === 0 || operands.some(spansTheApp) ? others : [];
  const isAsWritten = paths.length === 0 && !plan.runsIn && !command.listsFiles;
  if (isAsWritten && (inTheWay.length === 0 || tool.exclusion)) {
    const everything = operands.length === 0 && !extensions ? { options, operands: ['.'] } : {};
    const added = [...excluding(inTheWay, tool.exclusion), ...flags];
    return [runOf(command, { ...call, ...everything, added }, request)];
  }

  const covers = scopeOf(operands, () => app.ownFiles().map((file) => fromRunFolder(request, file)));
  // A script that names a kind of file, as in "**/*.vue", means it whatever the tool would pick by itself.
  const isNamed = (extension: string): boolean =>
    operands.some((word) => word.match(/(?<=[.,{])\w+/g)?.includes(extension));
  const isHandled = (extension: string): boolean => !extensions || extensions.includes(extension) || isNamed(extension);
  const files = givenFiles(
    request,
    (file) => isHandled(extname(file).slice(1)) && covers(fromRunFolder(request, file)),
  );
  if (files.length === 0) return [`No files for ${tool.name}.`];
  const rest = [...files];
  return asArguments(request, files).map((list) =>
    runOf(command, { ...call, options, operands: list, added: flags }, request, rest.splice(0, list.length)),
  );
}
