import { shellQuote } from '../../runtime/model/shell-quote.js';
import type { OwnCheck } from '../checks/own-check.js';

/** Variables about the CI machine, its caches, its installers or the look of its logs. None decides a verdict. */
export const INCIDENTAL = new RegExp(
  [
    /^(?:CI|PATH|HOME|CC|CXX|HUSKY|TERM|OS|PYTHON|DJANGO|RUBY|MSRV|TOXENV|COVERAGE.*|RUST_BACKTRACE|RUSTC_WRAPPER)$/,
    /^(?:GITHUB|RUNNER|ACTIONS|CODECOV|COVERALLS|PIP|UV|POETRY|PDM|BUNDLE|RUSTUP|SCCACHE)_/,
    /^(?:TURBO|NX|PUPPETEER|PLAYWRIGHT|CYPRESS|COREPACK)_/,
    /^CARGO_(?:TERM|NET|HTTP|REGISTR|INCREMENTAL|HOME|TARGET_DIR|PROFILE_\w+_DEBUG$)/,
    /^GO(?:BIN|PATH|ROOT|PROXY|SUMDB|TOOLCHAIN|111MODULE|(?:MOD)?CACHE)$/,
    /^PYTHON(?:UNBUFFERED|DONTWRITEBYTECODE|IOENCODING)$|COLOR|_VERSION$|TOKEN$|CACHE|TELEMETRY/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Such a value is for a coverage service or the like. */
const NAMES_THE_COMMIT = /^\$github_(?:sha|ref|ref_name|head_ref|run_id)$/;

/** The variables that may bear on a check's verdict, as assignments for sh. */
export function variablesOf({ env }: OwnCheck, matters = /^/): string[] {
  return Object.entries(env)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name) && !INCIDENTAL.test(name) && matters.test(name))
    .filter(([, value]) => !NAMES_THE_COMMIT.test(value))
    .map(([name, value]) => `${name}=${shellQuote(value)}`)
    .sort();
}

/** Those of the check's `variables` that mean the same in a step of the app in `dir`. */
export function exportable(variables: string[], { cwd }: OwnCheck, dir: string): string[] {
  return variables.filter((one) => !/[$\n]/.test(one) && (cwd === dir || !/^\w*(?:PATH|DIR|FILE)=/.test(one)));
}

export function areSame(left: string[], right: string[]): boolean {
  return left.length === right.length && left.every((word, index) => word === right[index]);
}
