import type { Leaf } from './call.js';
import { BROWSER } from './classify.js';
import type { Job } from './job.js';
import type { OwnCheck, TaskCall } from './own-check.js';

/** A command of such a name is a check of its own, or tidies up, and prepares nothing for the ones after it. */
const PREPARES_NOTHING = /lint|check|test|verif|validat|audit|spell|format|size|bench|^(?:rm|git|gh|yq|kill) /i;
const NEEDS_A_BUILD_FOLDER = /^(?:cmake|ctest|ninja|meson .*|g?cc|[cg]\+\+|clang\+*|ar)$/;
const INSTALLS_BROWSER = /(?:playwright|cypress|puppeteer)\S*(?: browsers)?[ /]install/;

const INSTALLS_VERSION = /^(?:npm|pnpm|yarn|bun) (?:i|install|add) (?!.*(?:-g|--global)\b).*\w@\S/;

/** A build program that the `test` script calls. An app's step runs those, and a workspace's root is trusted as far. */
export function buildsForTests({ command: { words, via, trigger, obstacle }, meaning }: Leaf): boolean {
  const isOwnProgram =
    meaning.is === 'other' && /^node [\w./-]*(?:build|compile)[\w-]*\.[cm]?[jt]s$/.test(words.join(' '));
  const isInTest = via.some(({ runner, name }) => runner === 'script' && name === 'test');
  return isOwnProgram && isInTest && trigger === 'ci' && !obstacle;
}

function mayPrepare({ meaning, text, command }: Leaf): boolean {
  const names = [text, ...command.via.filter(({ runner }) => runner === 'file').map(({ name }) => name)];
  const onlyStyles = /^(?:format|lint)\b/.test(command.via.at(-1)?.name ?? '');
  return (
    meaning.is === 'other' && !meaning.isCheck && !onlyStyles && !names.some((name) => PREPARES_NOTHING.test(name))
  );
}

/** Why a check that no step runs cannot be a gate either. `isRun` tells the tasks that a step runs whole. */
export function obstacleToGate(
  leaf: Leaf,
  check: OwnCheck,
  job: Job,
  all: OwnCheck[],
  isRun: (task: TaskCall) => boolean,
): string | undefined {
  const { tool, kind, args, env, files } = check;
  const others = all.filter((other) => other.tool === tool && other.cwd === check.cwd && other.trigger === 'ci');
  if (check.obstacle) return check.obstacle;
  if (check.mayFail) return 'the repo lets it fail';
  if (check.language === 'rust' && env.RUSTUP_TOOLCHAIN) return "the job uses another of Rust's toolchains";
  if (NEEDS_A_BUILD_FOLDER.test(tool)) return 'it needs a build folder that is set up for it';
  if (args.some((arg) => /\.(?:tgz|whl|tar\.gz)$/.test(arg))) return 'it needs a package that is made for release';
  if ((tool === 'mvn' && args.includes('install')) || args.includes('--scan')) return 'it does more than check';
  if (check.rewrites && !files && !job.forbidsRewrites(leaf)) {
    const isNeeded = kind === 'generate' && tool !== 'go mod tidy' && job.after(leaf).some((later) => later.check);
    // A linter still fails on what it cannot fix.
    const hasVerdict = kind === 'lint' && check.trigger === 'ci' && !others.some((other) => !other.rewrites);
    if (!isNeeded && !hasVerdict) return 'it only rewrites files';
  }
  if (kind === 'format' || (kind === 'lint' && check.language === 'any')) return undefined;
  if (kind === 'test' && check.followsServer) return 'its job first starts a server';
  if (kind === 'test' && job.before(leaf).some(({ text }) => INSTALLS_BROWSER.test(text))) return BROWSER;
  const isRepeat = others.some((other) => other.name !== check.name && !other.obstacle);
  if (isRepeat && job.before(leaf).some(({ text }) => INSTALLS_VERSION.test(text)))
    return 'its job installs other versions of the dependencies';
  const preparation = job
    .before(leaf)
    .find((one) => mayPrepare(one) && !buildsForTests(one) && !one.command.via.some(isRun));
  return preparation && `it follows ${preparation.text}, which is not run`;
}
