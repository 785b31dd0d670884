import type { Repo } from '../git/repo.js';
import { whyNoHookRan } from '../hooks/agent/descriptors.js';
import { notesIn } from '../hooks/agent/turn-note.js';
import { storedVerdict } from '../hooks/agent/verdict.js';
import type { Problem } from './checks.js';

/** A harness that skips its hooks says nothing, so all that shows is that none has left a trace. */
export function agentProblems(repo: Repo): Problem[] {
  const causes = whyNoHookRan(repo.root);
  if (causes.length === 0 || process.env.CI || storedVerdict(repo) || notesIn(repo).length > 0) return [];
  return [['agents', 'hook', 'no hook has run in this checkout', causes.join('. ')]];
}
