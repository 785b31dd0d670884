// Which package scripts each step runs: those with the usual names, less what CI does not run, and then the rest of
// the repo's checks by name.
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { STEP_NAMES, type StepName } from '../../../runtime/model/traits.js';
import { drivesBrowser } from '../../../runtime/stacks/javascript-steps/browser-tests.js';
import { type Package, rootPackage } from '../../../runtime/stacks/javascript-steps/package.js';
import type { ScriptChoice } from '../../../runtime/stacks/javascript-steps/step-call.js';
import type { OwnCheck } from '../../checks/own-check.js';
import type { DetectedApp } from './app.js';
import { followsRootBuild, splitsByMember } from './root-split.js';
import { addedArguments, scriptsOn } from './same-check.js';
import { onlyCalls } from './script-safety.js';
import { callsFor, covers, isWhole, lineOf, onAllFiles, type StepLine } from './step-line.js';
import { type LeftOut, type Steps, usualLines } from './usual-lines.js';

/** Linters that read what the build wrote. */
const READS_BUILD = /^(?:publint|attw|size-limit|bundlesize|es-check)$/;
const STEP_OF_KIND = {
  format: 'format',
  lint: 'lint',
  types: 'build',
  build: 'build',
  generate: 'build',
  test: 'test',
} as const;

function stepOf({ tool, kind }: OwnCheck): StepName {
  return READS_BUILD.test(tool) ? 'build' : STEP_OF_KIND[kind];
}

/** A script that mixes checks goes to the last step that any of them needs. A type check can run anywhere. */
function stepOfAll(checks: OwnCheck[]): StepName {
  const placed = checks.filter(({ kind }) => kind !== 'types').map(stepOf);
  const step = STEP_NAMES.findLast((name) => placed.includes(name)) ?? 'build';
  return step === 'format' && placed.length < checks.length ? 'lint' : step;
}

function choiceOf(step: StepName, script: string, isAtRoot: boolean): ScriptChoice {
  return { scripts: step, script, isAtRoot };
}

/** The lines that might do a check's work: the outermost script first, and last the innermost with CI's arguments. */
function candidates(check: OwnCheck, pkg: Package, app: DetectedApp): StepLine[] {
  const isAtRoot = pkg !== app;
  const names = scriptsOn(check, pkg);
  return names.flatMap((name, depth) => {
    const inside = app.checks.filter((other) => scriptsOn(other, pkg).includes(name));
    const isInnermost = depth === names.length - 1;
    const step = isAtRoot ? stepOf(check) : stepOfAll(inside);
    const programs = inside.map(({ tool }) => tool.replace(/ .*/, ''));
    if (!isInnermost && inside.some((other) => stepOf(other) !== step)) return [];
    if (isAtRoot ? step === 'build' || name === 'build' : !onlyCalls(name, programs, app)) return [];
    const added = isInnermost ? addedArguments(check, pkg, app) : [];
    const calls = [name, ...(added.length > 0 ? [[name, ...added.map(shellQuote)].join(' ')] : [])];
    return calls.map((call) => lineOf(step, choiceOf(step, call, isAtRoot), app, app.isGradual && !isWhole(check)));
  });
}

function namedLine(check: OwnCheck, lines: StepLine[], app: DetectedApp): StepLine | undefined {
  const pkg = check.cwd === app.dir ? app : rootPackage(app);
  if (!pkg || check.cwd !== pkg.dir || check.files) return undefined;
  if (check.trigger === 'task') {
    // Where only people run the scripts, most are variants for one purpose or another: `test:watch`, `build:dev`.
    const [program = ''] = check.tool.split(' ');
    const hasTool = lines.some(({ plan }) => plan.scripts && plan.commands.some(({ text }) => text.includes(program)));
    const hasOwn = lines.some(({ step, plan }) => step === stepOf(check) && plan.scripts && !plan.runsIn);
    if (hasTool || check.kind === 'generate' || check.kind === 'build' || (pkg !== app && hasOwn)) return undefined;
  }
  if (pkg !== app && followsRootBuild(check, app.commands)) return undefined;
  const isFit = ({ plan }: StepLine): boolean =>
    plan.commands.every((command) => !drivesBrowser(command, app) && (pkg === app || splitsByMember(command, pkg)));
  return candidates(check, pkg, app).find((line) => isFit(line) && covers(line, check, app));
}

function writingForm({ choice, plan }: StepLine, app: DetectedApp): StepLine {
  return lineOf('format', choiceOf('format', choice.script ?? `${plan.scripts}`, !!plan.runsIn), app);
}

/** A lint script that can fix files also formats, where nothing else does. */
function formatFromLint(lines: StepLine[], app: DetectedApp): StepLine[] {
  if (lines.some(({ step, plan }) => step === 'format' && plan.commands.length > 0)) return [];
  return lines
    .filter(({ step, plan }) => step === 'lint' && plan.scripts && plan.commands.some(({ takesPaths }) => takesPaths))
    .map((line) => writingForm(line, app))
    .filter(({ plan }) => plan.commands.length > 0);
}

/** What a lint script would rewrite and accept, the format step must rewrite, or lint's check of it is red. */
function rewritesOfLint(lines: StepLine[], app: DetectedApp): StepLine[] {
  const formats = lines.filter(({ step }) => step === 'format');
  const isFormatted = (check: OwnCheck): boolean => formats.some((line) => callsFor(onAllFiles(line), check, app));
  const rewrites = app.checks.filter((check) => check.kind === 'format' && check.rewrites && !isFormatted(check));
  return lines
    .filter(({ step, plan }) => step === 'lint' && plan.commands.some(({ rewritesInLint }) => rewritesInLint))
    .filter((line) => rewrites.some((check) => callsFor(line, check, app)))
    .map((line) => writingForm(line, app));
}

/** Code is generated before it is built, and built before anything reads the result. */
function rankOf(line: StepLine, app: DetectedApp): number {
  const kinds = app.checks.filter((check) => callsFor(line, check, app)).map(({ kind }) => kind);
  if (line.plan.scripts?.includes('build') || kinds.includes('build')) return 1;
  return kinds.includes('generate') ? 0 : 2;
}

export function chooseLines(app: DetectedApp, runsBuild: boolean): Steps {
  const { lines: usual, leftOut } = usualLines(app, runsBuild);
  let lines = usual;
  // A script that only reports is a better name for a check than one that fixes, and one with fewer filters than more.
  const ordered = app.checks.toSorted(
    (a, b) => Number(a.rewrites) - Number(b.rewrites) || a.args.length - b.args.length,
  );
  for (const check of ordered) {
    const line = lines.some((one) => covers(one, check, app)) ? undefined : namedLine(check, lines, app);
    if (!line || (!runsBuild && line.plan.scripts?.includes('build'))) continue;
    // A stand-in gives way to a script, and a script to the same one with the arguments that CI gives it.
    const givesWay = (other: StepLine): boolean => {
      if (other.step !== line.step || other.choice.script) return false;
      const isVariant =
        `${other.plan.scripts}` === `${line.plan.scripts}` && other.plan.runsIn?.dir === line.plan.runsIn?.dir;
      const isNeeded = app.checks.some((one) => covers(other, one, app) && !covers(line, one, app));
      const isSyntaxCheck = other.plan.tool === 'node --check' && line.plan.scripts?.[0] !== 'build';
      return (
        !isNeeded &&
        !isSyntaxCheck &&
        (isVariant || !other.plan.scripts || (other.step === 'format' && other.isGradual && !line.isGradual))
      );
    };
    lines = [...lines.filter((other) => !givesWay(other)), line];
  }
  const formats = formatFromLint(lines, app);
  if (formats.length > 0) lines = [...formats, ...lines.filter(({ step }) => step !== 'format')];
  lines = [...lines, ...rewritesOfLint(lines, app)];
  const builds = lines.filter(({ step }) => step === 'build').sort((a, b) => rankOf(a, app) - rankOf(b, app));
  const isRun = ({ step, script }: LeftOut): boolean =>
    (step === 'format' && formats.length > 0) ||
    lines.some(({ plan }) => !plan.runsIn && plan.scripts?.includes(script));
  return {
    lines: [...lines.filter(({ step }) => step !== 'build'), ...builds],
    leftOut: leftOut.filter((one) => !isRun(one)),
  };
}
