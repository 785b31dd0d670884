import { posix } from 'node:path';
import { inDir, nameOf } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { compilerOption, TSCONFIG, tsconfigChain } from '../../../runtime/stacks/javascript-tsconfig.js';
import { dependenciesIn } from '../../../runtime/stacks/javascript-workspace.js';
import { FIXTURE_PATTERNS, folderPattern, onFiles } from './file-patterns.js';
import { readsManagerVariables } from './manager-variables.js';
import { declaredIn, foldersInReach, holds, type PackageApp, pathFrom } from './package.js';
import { directCommand, firstScript, type MappedScript, throughManager, WATCH_FLAG } from './script-commands.js';
import { programOf } from './shell-words.js';
import { describeScript, idle, type StepPlan, spell } from './step.js';
import { without } from './tool-call.js';

/** For TypeScript that has been run without one, as bun and Node allow; `strict` would fail code that works. */
const STARTER_TSCONFIG = {
  compilerOptions: {
    target: 'esnext',
    module: 'preserve',
    moduleResolution: 'bundler',
    jsx: 'preserve',
    allowImportingTsExtensions: true,
    strict: false,
    noEmit: true,
  },
};

const TYPECHECK_NAMES = ['typecheck', 'type-check', 'check-types', 'check:types', 'types:check', 'test:types', 'tsc'];
const CHECKS_TYPES = /\b(?:tsc|svelte-check|astro check)\b/;
const OUTPUTS: [RegExp, string[]][] = [
  [/\bnext build/, ['.next', 'next-env.d.ts']],
  [/\bnux[ti] /, ['.nuxt', '.output']],
  [/\breact-(?:scripts|router) build/, ['build']],
  [/\b(?:vite|astro|tsup|tsdown|rollup|webpack|unbuild|parcel|nest|dist)\b/, ['dist']],
];
/** Their `.js` files may hold JSX or types, which Node cannot parse. */
const DIALECTS = ['react', 'preact', 'solid-js', 'expo', 'flow-bin', '@babel/core'];

/** Why a build cannot run on a fresh clone. */
function secretNeeded({ commands }: MappedScript, app: PackageApp): string | undefined {
  const text = [app.scripts.build, ...commands.map((command) => command.text)].join('\n');
  const called = Object.keys(app.scripts).filter((name) => text.split(/\s+/).includes(name));
  const all = [text, ...called.map((name) => app.scripts[name])].join('\n');
  const loader = /(?:dotenvx?|env-cmd)(?: run)?(?: (?:-[ef]|--file) (\S+))?|--env-file[= ](\S+)/.exec(all);
  const file = loader && posix.join(app.dir, loader[1] ?? loader[2] ?? '.env');
  if (file && !app.files.named(nameOf(file)).includes(file)) return `it reads ${file}, which is not in the repo`;
  if (/\bnext build/.test(all) && declaredIn(app, '@t3-oss/env-nextjs')) return 'it checks that its variables are set';
  const service =
    /prisma (?:migrate|db push)|drizzle-kit (?:push|migrate)|sentry-cli|\b(?:op|doppler|infisical) run/.exec(all);
  return service ? `it runs ${service[0]}` : undefined;
}

function outputsOf(text: string, app: PackageApp): string[] {
  const chain = tsconfigChain(inDir(app.dir, TSCONFIG), app.dir, app.files);
  const outDir = String(compilerOption(chain, 'outDir') ?? '').replace('${configDir}/', '');
  const named = /--out-?dir[= ]([\w./-]+)/i.exec(text)?.[1];
  const compiles = /\btsc\b(?!.*--noEmit)/.test(text);
  const folders = [
    ...OUTPUTS.flatMap(([tool, outputs]) => (tool.test(text) ? outputs : [])),
    named,
    compiles && outDir,
  ];
  const isIncremental = compilerOption(chain, 'incremental') || compilerOption(chain, 'composite');
  return [
    ...folders.flatMap((path) =>
      path && !path.startsWith('..') && !holds(app, path) ? [`/${posix.join(path, '.')}`] : [],
    ),
    ...(/\btsc\b/.test(text) && (isIncremental || / (?:-b|--build)\b/.test(text)) ? ['*.tsbuildinfo'] : []),
  ];
}

function fromScripts(scripts: MappedScript[], app: PackageApp): StepPlan {
  const commands = scripts.flatMap(({ name, commands }) => {
    const isAsWritten = commands.every(
      ({ words, copiedFrom }) => copiedFrom.length > 0 && !words.some((word) => WATCH_FLAG.test(word)),
    );
    const startsOwnCode = commands.some(({ words }) => programOf(words) !== 'tsc');
    return isAsWritten && startsOwnCode && readsManagerVariables(app) ? [throughManager(app, name)] : commands;
  });
  const oneShot = (words: string[]): string[] =>
    without(words, programOf(words) === 'tsc' ? /^(?:-w|--watch)$/ : WATCH_FLAG);
  const lines = commands.map(({ words }) => spell(oneShot(words), app));
  const isRepeat = scripts.length === 2 && app.scripts[scripts[0]?.name ?? ''] === app.scripts.build;
  return {
    tool: describeScript({ name: '', commands }).tool,
    why: `its ${scripts.map(({ name }) => `"${name}"`).join(' and ')} script${scripts.length > 1 ? 's' : ''}`,
    whole: isRepeat ? lines.slice(lines.length / 2) : lines,
    commands,
    scripts: scripts.map(({ name }) => name),
    leavesBehind: outputsOf(commands.map(({ text }) => text).join('\n'), app),
  };
}

function typeCheck(app: PackageApp, testsWithBun: boolean): StepPlan {
  const home = foldersInReach(app).find((dir) => app.files.has(inDir(dir, TSCONFIG)));
  if (!app.mayAddTools && !(home && declaredIn(app, 'typescript')))
    return idle('it has no build, and tsc is not set up');
  const chain = tsconfigChain(inDir(home ?? app.dir, TSCONFIG), app.dir, app.files);
  const hasProjects = Array.isArray(chain[0]?.fields.references) && chain[0].fields.references.length > 0;
  const words = hasProjects ? ['tsc', '--build'] : ['tsc', '--noEmit', '--skipLibCheck'];
  if (home && home !== app.dir) words.push(...(hasProjects ? [] : ['--project']), shellQuote(pathFrom(app.dir, home)));
  const declared = foldersInReach(app).flatMap((dir) => Object.keys(dependenciesIn(dir, app.files)));
  const wantsBunTypes = testsWithBun && app.mayAddTools && !declared.includes('bun-types');
  // TypeScript 6 and later load no global types unless told to, so `bun:test` would not be found.
  if (wantsBunTypes && !hasProjects && !compilerOption(chain, 'types') && !chain.some(extendsAPackage)) {
    const types = declared.flatMap((name) => /^@types\/([\w.-]+)$/.exec(name)?.[1] ?? []);
    words.push('--types', [...new Set(['bun', ...types])].sort().join(','));
  }
  return {
    tool: 'tsc',
    why: 'it is TypeScript, with no build script',
    whole: [spell(words, app)],
    commands: [directCommand(words, app, app)],
    wanted: [{ name: 'typescript' }, ...(wantsBunTypes ? [{ name: '@types/bun' }] : [])],
    configFiles: home ? {} : { [inDir(app.dir, TSCONFIG)]: `${JSON.stringify(STARTER_TSCONFIG, null, 2)}\n` },
    leavesBehind: outputsOf(words.join(' '), app),
  };
}

function extendsAPackage({ fields }: { fields: Record<string, unknown> }): boolean {
  return [fields.extends ?? []].flat().some((base) => !String(base).startsWith('.'));
}

function syntaxCheck(app: PackageApp): StepPlan {
  if (DIALECTS.some((name) => name in dependenciesIn(app.dir, app.files)))
    return idle('it has no build script, and Node cannot parse JSX');
  const skip = [...FIXTURE_PATTERNS, 'templates/*', ...app.nested.map(folderPattern)];
  return {
    tool: 'node --check',
    why: 'it has no build script',
    // Given several files, `node --check` reads only the first.
    whole: ['set --', onFiles({ keep: ['*.js', '*.[cm]js'], skip }, '-n 1 -P 4 node --check')],
    commands: [],
  };
}

export function buildStep(app: PackageApp, testsWithBun: boolean): StepPlan {
  const checkNames = [...TYPECHECK_NAMES, ...(CHECKS_TYPES.test(app.scripts.check ?? '') ? ['check'] : [])];
  const typecheck = firstScript(checkNames, app, app);
  const build = firstScript(['build'], app, app);
  const secret = build && !app.hasDependents ? secretNeeded(build, app) : undefined;
  const scripts = [typecheck, secret ? undefined : build].filter((script) => script !== undefined);
  const plan =
    scripts.length > 0
      ? fromScripts(scripts, app)
      : app.language === 'typescript'
        ? typeCheck(app, testsWithBun)
        : syntaxCheck(app);
  const run = throughManager(app, 'build').words.join(' ');
  return secret ? { ...plan, manualGates: [{ name: 'build', run, why: secret }] } : plan;
}
