import type { Test } from 'tap';
import { findingOfRun } from '../../src/runtime/hooks/agent/run-finding.js';
import type { Turn } from '../../src/runtime/hooks/agent/turn.js';
import { loadDigest } from '../../src/runtime/model/digest.js';
import { failed, type LocalInput, type Outcome, type Result, skipped } from '../../src/runtime/model/outcome.js';
import { compactLines } from '../../src/runtime/report/compact.js';
import { jsonOf } from '../../src/runtime/report/json.js';
import { matrixLines } from '../../src/runtime/report/matrix.js';
import { notesOf } from '../../src/runtime/report/notes.js';
import { rowOf } from '../../src/runtime/report/row.js';
import { noPaint } from '../../src/runtime/report/terminal.js';

const FILE: LocalInput = { kind: 'ignored file', name: 'web/lib/x.js' };
const PACKAGE: LocalInput = { kind: 'package', name: 'requests' };
const PASS: Result = { status: 'pass', durationMs: 1200 };
const NOTES = [
  'web: passes only here, because git ignores web/lib/x.js. Commit it (git add -f), or stop using it',
  "api: passes only here, because requests was installed by hand. Add it to the app's dependencies",
];

function outcomeOf(id: string, result: Result, localOnly: LocalInput[]): Outcome {
  return { ...result, check: { id, kind: 'app', steps: [] }, steps: [], localOnly };
}

export async function test(t: Test): Promise<void> {
  await loadDigest();
  const outcomes = [
    outcomeOf('web', PASS, [FILE]),
    outcomeOf('api', skipped({ kind: 'unchanged' }), [PACKAGE]),
    outcomeOf('cli', PASS, []),
    outcomeOf('old', skipped({ kind: 'not-selected' }), [FILE]),
  ];
  t.strictSame(matrixLines(outcomes, noPaint), [
    'PASS  web  1.2s (only in this checkout)',
    'SKIP  api  unchanged (only in this checkout)',
    'PASS  cli  1.2s',
    'SKIP  old  not selected',
  ]);
  t.strictSame(outcomes.flatMap(notesOf), NOTES);
  t.strictSame(notesOf(outcomeOf('web', failed({ kind: 'exit', code: 1, step: 'test' }), [FILE])), []);
  t.strictSame(notesOf(outcomeOf('web', PASS, Array(25).fill(FILE))).slice(10), [
    'web: passes only here, because of 15 more',
  ]);

  const report = { ok: true, gates: outcomes.map(rowOf), durationMs: 0, wroteFiles: [] };
  t.strictSame(compactLines(report, noPaint, 'snuff', 200).slice(1, -1), NOTES);
  const [web, , cli] = jsonOf(report, 'repo', 'snuff').gates;
  t.strictSame([web?.localOnly, web?.notes, cli?.localOnly], [[FILE], [NOTES[0]], undefined]);

  const turn = { workspace: { repo: { root: '/repo' } }, call: { deadline: { hasPassed: false } } } as Turn;
  const tell = (outcomes: Outcome[]) => findingOfRun(turn, outcomes, { headline: 'Red.', rerun: () => '' })?.reason;
  t.strictSame(tell(outcomes)?.split('\n\n'), [
    'snuff: the checks pass only in this checkout. Run the commands in /repo.',
    ...NOTES,
  ]);
  t.equal(tell(outcomes.slice(2)), undefined);
}
