import { DEPLOYS } from './fate.js';
import { type KnownTool, toolsOf } from './known-tools.js';
import { programOf } from './launchers.js';

/** What a call of one program is to us. */
export type Meaning =
  | { is: 'check'; tool: KnownTool; args: string[]; rewrites: boolean; obstacle?: string }
  /** It prints, tests or waits. */
  | { is: 'harmless' }
  /** It installs, or calls what is read elsewhere. The `dependencies` step does that work. */
  | { is: 'setup' }
  /** It fails when the commands before it have changed a file. */
  | { is: 'no-diff' }
  /** `isCheck`: it is known to be a check, though not one that we can run. `isChore`: it is known to be none. */
  | { is: 'other'; why: string; isCheck?: boolean; isChore?: boolean };

function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/,\s+/).join('|')})(?: |$)`);
}

const HARMLESS = anyOf(String.raw`
  echo, printf, true, false, :, exit, return, set, shopt, unset, shift, trap, read, wait, sleep, test, \[, ls, pwd, cat, head, tail,
  wc, sort, uniq, cut, tr, [ef]?grep, rg, awk, jq, sed(?!.* -\w*i), diff, cmp, tee, date, env, printenv, which, type, hash, command,
  uname, lscpu, lsb_release, whoami, id, nproc, df, du, free, tree, basename, dirname, realpath, readlink, mkdir, mktemp, touch, tput, break, continue, ulimit,
  find(?!.* -(?:delete|exec)), xcpretty, xcbeautify, go-junit-report, tparse, gotestfmt, tap-\w+, faucet,
  git (?:--no-pager )?(?:status|diff|log|show|ls-files|grep|rev-parse|describe|merge-base|branch --show-current),
  \S+ (?:--?version|-VV?|-vV|-Vv|-v|version|--help)$, site$, golangci-lint run --help$, cargo \S+ --version$, mix clean, go (?:env|list|clean|tool cover|tool dist list), cmake -E make_directory, deno coverage, cover, cargo (?:metadata|tree), (?:pip3?|uv pip) (?:list|freeze|show),
  coverage (?:report|xml|html|json|lcov|combine|erase), (?:c8|nyc) report, pnpm store path, yarn cache dir, npm (?:-\S+ )*ls, only-allow`);

const SETUP = anyOf(String.raw`
  (?:npm|pnpm|yarn|bun) (?:(?:-C|--dir|--prefix|--cwd) \S+ )?(?:ci|clean-install|install|i|add|config|cache|set|rebuild|fetch|rm), yarn(?: --\S+(?: \d+)?)*$, nci, ni, corepack, enable, prepare, nvm, volta,
  (?:pip[\d.]*|pipx|uv pip|uv tool|uv python|poetry|pdm|pipenv|conda|pixi|hatch env|gem|go|cargo|mise|asdf|deno|composer) (?:-\S+ )*(?:install|uninstall|remove|generate-lockfile|sync|config|env|self|create|get|download|binstall|fetch|cache|update|require), composer bin \S+ (?:install|update),
  uv (?:sync|venv), venv, virtualenv, ensurepip, (?:source|\.) \S*(?:activate|VENV), bundle$, bundle (?:install|config|check|-), rustup, go mod download,
  dotnet (?:tool )?(?:restore|install), mix (?:deps\.get|deps\.compile|local\.\w+), (?:terraform|tofu) init, tflint --init, swift package resolve, pod install,
  sudo (?:-\S+ )*(?:apt|apt-get|add-apt-repository|dpkg|snap|xcode-select|\S+ install), apt, apt-get, apk, dnf, yum, brew, choco, chmod \+x,
  git (?:config|fetch|submodule|lfs), (?:playwright|cypress) (?:install|install-deps), maturin develop,
  lint-staged, nano-staged, pre-commit, prek, lefthook, husky, simple-git-hooks, (?:source|\.) \S*husky\.sh, snuff, _dispatch, create-snuff-bins, nx-cloud`);

/** These have no verdict to lose, so they are neither run nor listed. A check that rests on one still names it. */
const CHORES = anyOf(String.raw`
  cp, mv, rm, rimraf, ln, chmod, chown, kill, stty, (?:mise|asdf) (?:ls|use|current), git (?:add|checkout|switch|clone|remote|pull),
  sed, sudo (?:sysctl|swapoff),
  docker[ -]compose (?:-\S+ \S+ )*(?:up|down|pull|logs|ps|stop), docker (?:pull|login|logs|ps|stop|info)`);

const NO_DIFF =
  /^git (?:--no-pager )?diff(?:-index|-files)? (?:.* )?--(?:exit-code|quiet)\b|^git status (?:--porcelain|-s)/;

export const BROWSER = 'it needs a browser';
const BENCHMARK = 'it is a benchmark';
/** Checks that cannot run on each commit. */
const UNFIT_CHECKS: [RegExp, string][] = [
  [
    anyOf(
      'playwright test, cypress, karma, wdio, nightwatch, testcafe, wtr, web-test-runner, ng (?:test|e2e), test-storybook',
    ),
    BROWSER,
  ],
  [/^vitest .*(?:--browser|--project[= ]\S*(?:e2e|browser))|^(?:rails|rake) .*test:system|^wasm-pack test/, BROWSER],
  [
    anyOf(`(?:npm|pnpm|yarn|yarn npm|bun|cargo|composer) audit, pip-audit, safety, govulncheck, bundler?-audit, importmap audit,
      mix hex.audit, snyk, trivy, osv-scanner, lychee, markdown-link-check, cargo semver-checks, cargo deny(?!.* (?:bans|licenses|sources))`),
    'its verdict comes from the network, and not from the code',
  ],
  [/^(?:vitest|cargo|deno) bench|^go test .*-fuzz[= ]|^go test(?=.* -run[= ]).* -bench[= ]|^cargo fuzz/, BENCHMARK],
  [/^coverage \w+ .*--fail-under|^(?:c8|nyc) check-coverage/, "the app's coverage threshold takes its place"],
  [anyOf('commitlint, gitlint, cz check, changeset status'), 'it checks commits, and not files'],
  [anyOf('(?:docker|podman) (?:buildx )?build, hadolint-docker'), 'it needs a container engine'],
  [
    anyOf(
      'build, (?:uv|poetry|hatch|pdm|flit|gem) build, twine check, (?:npm|pnpm|yarn) pack, cargo package, \\S+ publish .*--dry-run',
    ),
    'it makes a package for release',
  ],
];
const PUBLISHES =
  /^(?:\S+ ){0,2}(?:publish|deploy|release|upload|push)(?: |$)|\bpkg-pr-new\b|^(?:gh|aws|gcloud|az|kubectl|vercel|netlify|codecov|coveralls|semantic-release)\b/;

/** A file that `node --test` would run is a test when Node is handed it too. */
const RUNS_TEST_FILE =
  /^node (?:(?:-[Cr]|--(?:conditions|import|require)) \S+ |--[\w-]+(?:=\S+)? )*(?:\.\/)?(?:test|test\/index|\S+\.test)\.[cm]?[jt]s$/;
const NODE_TEST: KnownTool = { name: 'node', kind: 'test', language: 'javascript' };

/** Ways of calling a known tool that do more than check, or never end. */
const NOT_A_CHECK =
  /(?:^| )(?:--watch(?:All)?(?:=true)?|watch|--ui|--serve|serve|--open|--update(?:Snapshot|-snapshots)?|--snapshot-update|--init|init)(?: |$)/;
const RISKY_ARGUMENT: Record<string, RegExp> = {
  mvn: /^(?:deploy|site-deploy|(?:release|versions|scm|jib|docker|sonar|exec|flyway|liquibase|spring-boot|gpg|coveralls)\S*:|org\.)/,
  gradle:
    /publish|deploy|release$|upload|push|sonar|^(?:\S*:)?(?:boot)?run$|jib|flyway|liquibase|install|apply$|^wrapper$|closeAnd/i,
  'mix coveralls': /^coveralls\.(?!html|json|lcov|xml|detail|cobertura)/,
  psalm: /^--shepherd/,
  cmake: /^(?:--install|install|-[EP])$/,
  ninja: /^install$/,
  xcodebuild: /^(?:archive|-exportArchive)$/,
  tsc: /^-w$/,
  rollup: /^-c?w$/,
  vitest: /^(?:-u|dev)$/,
  jest: /^-u$/,
};
const REPORTS_ONLY =
  /^(?:--check\S*|--diff|--dry-run|--list-different|--test|--verify\S*|--lint|lint|check|-check|-diff)$/;
const ASKS_TO_REWRITE = /^(?:--write|--fix\S*|--apply\S*|--in-place|--auto-?correct\S*)$/;
/** Formatters that leave files alone unless they are told to write. The others write unless they are told not to. */
const REWRITES_WITH: Record<string, RegExp> = {
  prettier: /^-w$/,
  'biome format': /^$/,
  'dprint check': /^$/,
  'nx format:check': /^$/,
  gofmt: /^-l?w$/,
  gofumpt: /^-l?w$/,
  goimports: /^-l?w$/,
  shfmt: /^-l?w$/,
  'buf format': /^-w$/,
  'clang-format': /^-i$/,
  yapf: /^-r?i$/,
  autopep8: /^-i$/,
  'swift format': /^-i$/,
  ktlint: /^(?:-F|--format)$/,
  rubocop: /^-[aA]$/,
  misspell: /^-w$/,
  codespell: /^(?:-w|--write-changes)$/,
};

function rewrites({ name, kind }: KnownTool, args: string[]): boolean {
  if (args.some((arg) => ASKS_TO_REWRITE.test(arg) || REWRITES_WITH[name]?.test(arg))) return true;
  const reportsOnly = args.some((arg) => REPORTS_ONLY.test(arg) || (name === 'isort' && arg === '-c'));
  return (kind === 'generate' || (kind === 'format' && !(name in REWRITES_WITH))) && !reportsOnly;
}

/** The arguments that are left once the tool's own words are taken out, if the call has them. */
function argumentsFor({ name }: KnownTool, args: string[]): string[] | undefined {
  const rest = [...args];
  for (const verb of name.split(' ').slice(1)) {
    // A subcommand may follow global options, and an option may stand anywhere.
    const isVerb = (arg: string): boolean =>
      arg === verb || (/^(?:rake|rails|mix)/.test(name) && /^[:.]/.test(arg.replace(verb, '')));
    const at = rest.findIndex(isVerb);
    const follows = (arg: string, index: number): boolean => arg.startsWith('-') || !!rest[index - 1]?.startsWith('-');
    if (at < 0 || !(verb.startsWith('-') || rest.slice(0, at).every(follows))) return undefined;
    if (rest[at] === verb) rest.splice(at, 1);
  }
  return rest;
}

function obstacleTo(line: string, toolchain: string | undefined): string | undefined {
  if (toolchain && toolchain !== '+stable') return `it needs Rust's ${toolchain.slice(1)} toolchain`;
  if (/^cargo .* -Z/.test(line)) return "it needs Rust's nightly toolchain";
  return /^cargo .*--target[= ]/.test(line) ? 'it builds for another platform' : undefined;
}

/** `words` have no launcher before them. */
export function classify([first = '', ...given]: string[]): Meaning {
  const program = programOf(first);
  const toolchain = program === 'cargo' && given[0]?.startsWith('+') ? given[0] : undefined;
  const all = given.slice(toolchain ? 1 : 0);
  const line = [first === '.' ? first : program, ...all].join(' ');
  if (NO_DIFF.test(line)) return { is: 'no-diff' };
  const unfit = UNFIT_CHECKS.find(([pattern]) => pattern.test(line));
  if (unfit && !(program === 'build' && first !== program)) return { is: 'other', why: unfit[1], isCheck: true };
  if (/^(?:mvn|gradle) (?:--version|-v)$/.test(line)) return { is: 'harmless' };
  if (SETUP.test(line)) return { is: 'setup' };
  const isOnlyVerbose =
    /^\S+ -v$/.test(line) && toolsOf(program).some(({ kind, name }) => kind === 'test' && name === program);
  if (HARMLESS.test(line) && !isOnlyVerbose && !/^\.{0,2}\/(?!usr|bin)|^\w+\//.test(first)) return { is: 'harmless' };
  for (const tool of [...toolsOf(program), ...(RUNS_TEST_FILE.test(line) ? [NODE_TEST] : [])]) {
    const args = argumentsFor(tool, all);
    if (!args) continue;
    if (NOT_A_CHECK.test(args.join(' ')) || args.some((arg) => RISKY_ARGUMENT[tool.name]?.test(arg))) {
      return { is: 'other', why: 'it does more than check' };
    }
    return { is: 'check', tool, args, rewrites: rewrites(tool, args), obstacle: obstacleTo(line, toolchain) };
  }
  if (PUBLISHES.test(line)) return { is: 'other', why: DEPLOYS };
  return { is: 'other', why: 'it is not known to be harmless', ...(CHORES.test(line) && { isChore: true }) };
}
