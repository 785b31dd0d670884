import { inDir } from '../../model/paths.js';
import { shellQuote } from '../../model/shell-quote.js';
import { compilerOption, referencesOf, TSCONFIG, type Tsconfig, tsconfigChain } from '../javascript-tsconfig.js';
import { dependenciesIn, MANIFEST } from '../javascript-workspace.js';
import { stringsAt } from '../manifest-values.js';
import { declaredIn, foldersInReach, type PackageApp, pathFrom, textOf } from './package.js';
import { directCommand, firstScript, type MappedScript, oneShot } from './script-commands.js';
import { idle, type StepPlan, toolNames } from './step-plan.js';

const TYPECHECK_NAMES = ['typecheck', 'type-check', 'check-types', 'check:types', 'types:check', 'test:types', 'tsc'];
const VAGUE_NAMES = ['check', 'type'];
const CHECKS_TYPES = /\b(?:tsc|svelte-check|astro check)\b/;
/** Their `.js` files may hold JSX or types, which Node cannot parse. */
const DIALECTS = ['react', 'preact', 'solid-js', 'expo', 'flow-bin', '@babel/core'];

export function fromScripts(scripts: MappedScript[], app: PackageApp): StepPlan {
  const names = scripts.map(({ name }) => name);
  const hasHooks = `pre${names[0]}` in app.scripts || `post${names[0]}` in app.scripts;
  const isRepeat = names.length === 2 && !hasHooks && new Set(names.map((name) => app.scripts[name])).size === 1;
  const commands = scripts.slice(isRepeat ? 1 : 0).flatMap((script) => script.commands.map(oneShot));
  const why = `its ${names.map((name) => `"${name}"`).join(' and ')} script${names.length > 1 ? 's' : ''}`;
  return { tool: toolNames(commands), why, commands, scripts: names };
}

/** The folder of the tsconfig.json that applies to the app. */
export function tsconfigHome(app: PackageApp): string | undefined {
  return foldersInReach(app).find((dir) => app.files.has(inDir(dir, TSCONFIG)));
}

/** TypeScript 6 and later load no global types unless told to, so `bun:test` would not be found. */
function globalTypes(app: PackageApp, chain: Tsconfig[]): string[] {
  const extendsAPackage = chain.some(({ fields }) => stringsAt(fields, 'extends').some((at) => !at.startsWith('.')));
  if (!declaredIn(app, '@types/bun') || compilerOption(chain, 'types') || extendsAPackage) return [];
  const declared = foldersInReach(app).flatMap((dir) => Object.keys(dependenciesIn(dir, app.files)));
  const types = declared.flatMap((name) => /^@types\/([\w.-]+)$/.exec(name)?.[1] ?? []);
  return ['--types', [...new Set(types)].sort().join(',')];
}

function typeCheck(app: PackageApp): StepPlan {
  const home = tsconfigHome(app);
  if (!app.mayAddTools && !(home && declaredIn(app, 'typescript'))) {
    const rowNote = home === app.dir ? 'types are not checked: typescript is not in package.json' : undefined;
    return { ...idle('it has no build, and tsc is not set up'), rowNote, lacks: home && 'typescript' };
  }
  const chain = tsconfigChain(inDir(home ?? app.dir, TSCONFIG), app.files);
  const project = home && home !== app.dir ? [shellQuote(pathFrom(app.dir, home))] : [];
  const args =
    referencesOf(chain).length > 0
      ? ['--build', ...project]
      : ['--noEmit', '--skipLibCheck', ...project.flatMap((path) => ['--project', path]), ...globalTypes(app, chain)];
  return {
    tool: 'tsc',
    why: 'it is TypeScript, with no build script',
    commands: [directCommand(['tsc', ...args], app, app)],
    wanted: [{ name: 'typescript' }],
  };
}

/** Bun allows comments there, and Node then refuses every file below it. */
function hasPlainManifest(app: PackageApp): boolean {
  try {
    JSON.parse(textOf(app, MANIFEST));
    return true;
  } catch {
    return false;
  }
}

function syntaxCheck(app: PackageApp): StepPlan {
  if (DIALECTS.some((name) => name in dependenciesIn(app.dir, app.files))) {
    return idle('it has no build script, and Node cannot parse JSX');
  }
  if (app.manager.name === 'bun' && !hasPlainManifest(app)) {
    const why = 'Node cannot read a package.json with comments';
    return { ...idle(`it has no build script, and ${why}`), rowNote: `syntax is not checked: ${why}` };
  }
  const command = { ...directCommand(['node', '--check'], app, app), listsFiles: true };
  return { tool: 'node --check', why: 'it has no build script', commands: [command] };
}

/** `asked` has "typecheck", "build" or both. */
export function buildStep(app: PackageApp, asked: string): StepPlan {
  const checkNames = [...TYPECHECK_NAMES, ...VAGUE_NAMES.filter((name) => CHECKS_TYPES.test(app.scripts[name] ?? ''))];
  const wanted = asked.split(' ').map((name) => (name === 'build' ? [name] : checkNames));
  const scripts = wanted.flatMap((names) => firstScript(names, app, app) ?? []);
  if (scripts.length > 0) return fromScripts(scripts, app);
  return app.language === 'typescript' ? typeCheck(app) : syntaxCheck(app);
}
