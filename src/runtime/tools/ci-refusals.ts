/** How Vitest, Jest, Bun, AVA and Mocha word what they refuse under `CI`. */
const SNAPSHOT =
  /Snapshot `.*` mismatched|snapshots? failed|Snapshot creation is disabled|No snapshot available|Did not match snapshot/;
const ONLY = /Unexpected \.only|\.only`? (?:is )?(?:forbidden|disabled)/;

/** Why tests that pass by hand may have failed under `CI`. `recorded` and `direct` are two commands that run them. */
export function explainRefusal(output: string, recorded: string, direct: string): string | undefined {
  if (ONLY.test(output)) return `Steps run with CI=true, which refuses .only. Remove it, or for now run: ${direct}`;
  if (!SNAPSHOT.test(output)) return undefined;
  return `Steps run with CI=true, which writes no snapshots. To write new ones and accept changed ones, run: ${recorded} -- -u`;
}
