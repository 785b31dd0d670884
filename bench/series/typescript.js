// A pnpm workspace with tsc, ESLint, Prettier and Vitest, against turbo.
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import { run } from '../measure.js';
import { turbo } from '../peers.js';
import { CUSTOMER, FIELD, LIMIT } from './edits.js';
import { feeOf } from './model.js';

// One more than the cores keeps them busy while pnpm starts a script.
const CONCURRENCY = process.env.BENCH_TURBO_CONCURRENCY ?? availableParallelism() + 1;
const TASKS = ['format:check', 'lint', 'build', 'test'];
const DAYJS_VERSIONS = Array.from({ length: 14 }, (_, patch) => `1.11.${patch}`);

// The cache is shared by worktrees without a setting.
const TURBO_JSON = {
  remoteCache: { enabled: false },
  tasks: {
    'format:check': { inputs: ['$TURBO_DEFAULT$', '$TURBO_ROOT$/.prettierrc.json', '$TURBO_ROOT$/.gitignore'] },
    lint: { inputs: ['$TURBO_DEFAULT$', '!**/*.md', '$TURBO_ROOT$/eslint.config.js'] },
    build: {
      dependsOn: ['^build'],
      inputs: ['src/**', '!**/*.test.ts', 'tsconfig.json', '$TURBO_ROOT$/tsconfig.base.json'],
      outputs: ['dist/**'],
    },
    test: { dependsOn: ['^build'], inputs: ['$TURBO_DEFAULT$', '!**/*.md', '$TURBO_ROOT$/tsconfig.base.json'] },
  },
};

const ESLINT_CONFIG = `import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig({ ignores: ["**/dist"] }, js.configs.recommended, tseslint.configs.recommended);
`;

const source = (
  { title, rate, uses },
  imports,
) => `${imports.map((line) => `${line}\n`).join('')}${imports.length ? '\n' : ''}export interface ${title} {
  customer: string;
  cents: number;
  ${FIELD}?: string;
}

/** Reads a line such as "ada,250". */
export function parse${title}(line: string): ${title} {
  const [customer, amount] = line.split(",").map((field) => field.trim());
  const cents = Number(amount);
  if (!customer || !Number.isInteger(cents)) {
    throw new SyntaxError(\`cannot read "\${line}"\`);
  }
  return { customer, cents };
}

export function fee${title}(cents: number): number {
  if (cents > ${LIMIT}) {
    throw new RangeError("the amount is over the limit");
  }
  let fee = cents * ${rate};
${uses.map((used) => `  fee += fee${used.title}(cents);\n`).join('')}  fee %= 1000;
  return fee;
}

/** What each customer owes, with the largest debt first. */
export function total${title}(lines: string[]): [string, number][] {
  const totals = new Map<string, number>();
  for (const line of lines) {
    const { customer, cents } = parse${title}(line);
    const owed = cents + fee${title}(cents);
    totals.set(customer, (totals.get(customer) ?? 0) + owed);
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}
`;

const test = (module, from) => `import { describe, expect, it } from "vitest";
import { fee${module.title}, parse${module.title}, total${module.title} } from "${from}";

describe("${module.noun}", () => {
  it("reads a line", () => {
    const entry = parse${module.title}("${CUSTOMER}, 250");
    expect(entry).toEqual({ customer: "${CUSTOMER}", cents: 250 });
  });

  it("refuses bad input", () => {
    expect(() => parse${module.title}("ada,x")).toThrow(SyntaxError);
    expect(() => fee${module.title}(5e6)).toThrow(RangeError);
  });

  it("adds up each customer's amounts and fees", () => {
    const lines = ["bob,1", "ada,2507", "ada,2507"];
    expect(total${module.title}(lines)).toEqual([
      ["ada", ${2 * (2507 + feeOf(module, 2507))}],
      ["bob", ${1 + feeOf(module, 1)}],
    ]);
  });
});
`;

function specifier(from, to) {
  const path = posix.relative(posix.dirname(from), to).replace(/\.ts$/, '.js');
  return path.startsWith('.') ? path : `./${path}`;
}

/** `sourceIn` and `testIn` give a module's paths from its package. */
function workspace({ shape, app, library, sourceIn, testIn }) {
  const dirOf = ({ name, isLibrary }) => `${isLibrary ? 'packages' : 'apps'}/${name}`;
  const sourcePath = (module) => `${dirOf(module.owner)}/${sourceIn(module)}`;
  const testPath = (module) => `${dirOf(module.owner)}/${testIn(module)}`;
  const indexOf = (owner) => `${dirOf(owner)}/src/index.ts`;
  const reExport = (module) => `export * from "${specifier(indexOf(module.owner), sourcePath(module))}";\n`;
  const usesDayjs = ({ owner, at }) => owner.name === app && at === 0;

  function moduleFiles(module) {
    const path = sourcePath(module);
    const from = (used) =>
      used.owner === module.owner ? specifier(path, sourcePath(used)) : `@shop/${used.owner.name}`;
    const imports = module.uses.map((used) => `import { fee${used.title} } from "${from(used)}";`);
    const text = usesDayjs(module)
      ? `${source(module, ['import dayjs from "dayjs";', ...imports])}\nexport const opened = dayjs("2020-01-01").year();\n`
      : source(module, imports);
    return { [path]: text, [testPath(module)]: test(module, specifier(testPath(module), path)) };
  }

  const packageFiles = (owner) => ({
    [`${dirOf(owner)}/package.json`]: {
      name: `@shop/${owner.name}`,
      version: '1.0.0',
      private: true,
      type: 'module',
      exports: owner.isLibrary ? { types: './dist/index.d.ts', default: './dist/index.js' } : undefined,
      scripts: {
        build: 'tsc',
        format: 'prettier --write --ignore-path ../../.gitignore .',
        'format:check': 'prettier --check --ignore-path ../../.gitignore .',
        lint: 'eslint .',
        test: 'vitest run',
      },
      dependencies: {
        ...Object.fromEntries(owner.needs.map(({ name }) => [`@shop/${name}`, 'workspace:*'])),
        ...(owner.name === app && { dayjs: DAYJS_VERSIONS[0] }),
      },
    },
    [`${dirOf(owner)}/tsconfig.json`]: {
      extends: '../../tsconfig.base.json',
      compilerOptions: { rootDir: 'src', outDir: 'dist', declaration: owner.isLibrary },
      include: ['src'],
      exclude: ['**/*.test.ts'],
    },
    [indexOf(owner)]: owner.modules.map(reExport).join(''),
  });

  const rootFiles = () => ({
    'package.json': {
      name: 'shop',
      private: true,
      type: 'module',
      packageManager: `pnpm@${run({ argv: ['pnpm', '--version'] }).output.trim()}`,
      devDependencies: {
        '@eslint/js': '^10',
        '@types/node': '^20',
        eslint: '^10',
        prettier: '^3',
        typescript: '~5.9',
        'typescript-eslint': '^8',
        vitest: '^4',
      },
    },
    'pnpm-workspace.yaml': 'packages:\n  - apps/*\n  - packages/*\n',
    'tsconfig.base.json': {
      compilerOptions: { strict: true, target: 'es2022', module: 'nodenext', skipLibCheck: true },
    },
    'turbo.json': TURBO_JSON,
    'eslint.config.js': ESLINT_CONFIG,
    '.prettierrc.json': { printWidth: 100 },
    '.gitignore': 'node_modules\ndist\ncoverage\n.turbo\n',
  });

  return {
    needs: ['pnpm'],
    shape,
    app,
    library,
    dirOf,
    sourcePath,
    testPath,
    rootFiles,
    packageFiles,
    moduleFiles,
    listModule: (module, read) => ({ [indexOf(module.owner)]: read(indexOf(module.owner)) + reExport(module) }),
    install: 'pnpm install --prefer-offline --silent',
    format: 'node_modules/.bin/prettier --write apps packages',
    ci: ['pnpm install', `pnpm turbo run ${TASKS.join(' ')}`],
    dependency: {
      manifest: `apps/${app}/package.json`,
      pattern: /(?<="dayjs": ")[^"]+/,
      versions: DAYJS_VERSIONS,
      fetch: (version) => `pnpm add --filter ${app} dayjs@${version}`,
    },
    rival() {
      const { name, argv } = turbo('.', { task: TASKS });
      return { name, argv: [...argv, `--concurrency=${CONCURRENCY}`], ranSomething: /Time: +[\d.a-z]+ *$/m };
    },
    goals: { cold: 1, row: 0.91, total: 2.5, changed: 2 },
  };
}

export const SMALL = workspace({
  shape: {
    core: [14],
    money: [14, 'core'],
    web: [14, 'core', 'money'],
    api: [14, 'core', 'money'],
    admin: [14, 'money'],
    cli: [14, 'core'],
  },
  app: 'web',
  library: 'money',
  sourceIn: ({ noun }) => `src/${noun}.ts`,
  testIn: ({ noun }) => `src/${noun}.test.ts`,
});

const FOLDERS = ['model', 'service', 'report'];

/** Three layers of libraries, packages of unlike sizes, nested folders, and tests apart from the sources. */
export const LARGE = workspace({
  shape: {
    core: [24],
    log: [6],
    data: [30, 'core', 'log'],
    ui: [26, 'core'],
    auth: [10, 'data'],
    web: [44, 'ui', 'auth', 'core'],
    api: [36, 'data', 'auth', 'log'],
    admin: [20, 'ui', 'data'],
    site: [12, 'ui'],
    cli: [8, 'core', 'log'],
  },
  app: 'api',
  library: 'data',
  sourceIn: ({ noun, at }) => `src/${FOLDERS[at % FOLDERS.length]}/${noun}.ts`,
  testIn: ({ noun, at }) => `test/${FOLDERS[at % FOLDERS.length]}/${noun}.test.ts`,
});
