import { openWorkspace } from '../../fingerprint/workspace.js';
import { findRepo, type Repo } from '../../git/repo.js';
import { ghIntent } from '../../policy/calls/gh.js';
import { readGitCall } from '../../policy/calls/git.js';
import { gogIntent } from '../../policy/calls/gog.js';
import type { Intent } from '../../policy/calls/intent.js';
import { enforce } from '../../policy/enforce.js';
import { hasPolicy } from '../../policy/home.js';
import type { Tool } from '../../policy/model.js';
import { readPolicy } from '../../policy/state.js';
import { STDOUT, write } from '../../report/terminal.js';
import type { Invocation } from '../invocation.js';

/** Broken state guards everything. */
function guards(repo: Repo | undefined, tool: Tool): boolean {
  try {
    return Boolean(repo && hasPolicy(repo) && readPolicy(repo).hooks[tool]);
  } catch {
    return true;
  }
}

/**
 * What a shim calls. On exit 0 it runs our stdout as shell, then becomes the real program. Shims stay on disk across
 * upgrades, so these arguments are a stored format.
 */
export async function guard(given: string[], invocation: Invocation): Promise<number> {
  const [name, shimRoot = '', shimDir = '', real = '', ...args] = given;
  const tool = name as Tool;
  let intent: Intent | undefined;
  let repos: (Repo | undefined)[];
  if (tool === 'git') {
    const read = await readGitCall(args, shimDir);
    write(STDOUT, read.preamble ?? '');
    intent = read.intent;
    repos = [intent && (await read.call.repo())];
  } else {
    intent = tool === 'gh' ? await ghIntent(args, real) : gogIntent(args);
    // These act on an account and not on a checkout, so leaving the repo does not leave its policy.
    repos = [findRepo('.'), findRepo(shimRoot)];
  }
  const repo = repos.find((one) => guards(one, tool));
  if (!intent || !repo) return 0;
  return (await enforce(repo, tool, tool, intent, () => openWorkspace(repo, { ...invocation, mayBeBroken: true })))
    ? 0
    : 1;
}
