import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { parseJson } from '../runtime/config/parse-json.js';
import { readText } from '../runtime/config/repo-files.js';
import { LIB_DIR, RUNTIME_DIR } from '../runtime/model/layout.js';
import { ROOT } from '../runtime/model/paths.js';
import { shellQuote } from '../runtime/model/shell-quote.js';
import { openApp } from '../runtime/stacks/javascript-steps/package.js';
import { planStep } from '../runtime/stacks/javascript-steps/plan-step.js';
import { readCall } from '../runtime/stacks/javascript-steps/step-call.js';
import type { PlainFiles } from '../runtime/stacks/stack.js';
import type { Request } from './request.js';

/** What `package_script` knows. */
interface StepCall {
  /** Absolute, as is `folder`, the app's. */
  root: string;
  folder: string;
  /** The arguments of the function. */
  args: string[];
  flags: string[];
  /** Relative to the app. */
  leftOut: string[];
  ownFiles(): string[];
  /** Absent until the step has asked for them. */
  changed?: string[];
  /** The file to which a test step appends lcov. */
  coverage?: string;
  isCi?: boolean;
}

/** A step reads no YAML or TOML, which keeps their parsers out of it. */
function jsonFiles(root: string): PlainFiles {
  const parsed = new Map<string, unknown>();
  const text = (path: string): string | undefined => readText(join(root, path));
  const data = (path: string): unknown => {
    if (!parsed.has(path)) {
      const source = text(path);
      parsed.set(path, source === undefined ? undefined : parseJson(path, source));
    }
    return parsed.get(path);
  };
  return { text, data, has: (path) => text(path) !== undefined };
}

/** As git lists it: through no link to a folder, and composed on macOS. */
function asListed(path: string, folder: string): string {
  const absolute = resolve(folder, path);
  const plain = relative(folder, join(realpathSync(dirname(absolute)), basename(absolute))) || ROOT;
  if (/^\.\.(?:\/\.\.)*$/.test(plain)) return ROOT;
  return process.platform === 'darwin' ? plain.normalize() : plain;
}

export function openRequest(call: StepCall): Request {
  const { root, folder, args, flags, leftOut, ownFiles, changed, coverage, isCi } = call;
  const dir = relative(root, folder) || ROOT;
  const { choice, facts, paths } = readCall(args, dir);
  const exists = (path: string): boolean => existsSync(join(root, path));
  const app = { ...openApp(dir, jsonFiles(root), facts, ownFiles), exists };
  return {
    app,
    plan: planStep(choice, app),
    paths: paths.map((path) => asListed(path, folder)),
    flags: flags.map(shellQuote),
    // Ours hold nothing that a runner would take for a test.
    leftOut: leftOut.filter((path) => path !== LIB_DIR && path !== RUNTIME_DIR),
    isFile: (path) => lstatSync(join(folder, path), { throwIfNoEntry: false })?.isFile() ?? false,
    changed,
    isCi,
    report: coverage && choice.scripts === 'test' ? shellQuote(`${coverage}.d`) : undefined,
  };
}
