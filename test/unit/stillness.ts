import type { Test } from 'tap';
import { judgeMovement, type Movement } from '../../src/runtime/run/stillness.js';

const NOTHING: Movement = { written: [], changed: [], isOutdated: false };
const changed = (...paths: string[]): Movement => ({ written: paths, changed: paths, isOutdated: true });
const touched = (...paths: string[]): Movement => ({ ...NOTHING, written: paths });

export function test(t: Test): void {
  const cases: [string, Movement, Movement | undefined, ReturnType<typeof judgeMovement>][] = [
    ['nothing moved', NOTHING, undefined, 'still'],
    ['nothing moved after a rewrite', NOTHING, changed('a'), 'still'],
    ['a rewrite', changed('a'), undefined, 'again'],
    ['the same file changes twice running', changed('a', 'b'), changed('a'), 'unstable'],
    ['someone saves another file', changed('b'), changed('a'), 'again'],
    ['a formatter has work again after a quiet turn', changed('a'), NOTHING, 'again'],
    ['edited and put back', touched('a'), undefined, 'again'],
    ['the same bytes are written every time', touched('a'), touched('a'), 'still'],
    ['a generated file settles', touched('a'), changed('a'), 'still'],
    ['another file is edited and put back meanwhile', touched('a', 'b'), touched('a'), 'again'],
    ['a dependency was built again', { ...NOTHING, isOutdated: true }, undefined, 'again'],
  ];
  for (const [name, movement, previous, next] of cases) t.equal(judgeMovement(movement, previous), next, name);
}
