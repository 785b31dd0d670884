import { setImmediate as turn } from 'node:timers/promises';
import type { Test } from 'tap';
import { Scheduler } from '../../src/runtime/run/scheduler.js';

/** A scheduler of named tasks, each of which runs until the test ends it. They rank in name order. */
function puppets(jobs: number, edges: Record<string, string[]>) {
  const running = new Map<string, (error?: Error) => void>();
  const scheduler = new Scheduler<string>({
    jobs,
    waitsFor: (task) => edges[task] ?? [],
    rank: (task) => task.charCodeAt(0),
    perform: (task) =>
      new Promise((resolve, reject) => running.set(task, (error) => (error ? reject(error) : resolve()))),
  });
  const end = async (task: string, error?: Error): Promise<string[]> => {
    running.get(task)?.(error);
    running.delete(task);
    await turn();
    return [...running.keys()];
  };
  return { scheduler, end, running: () => [...running.keys()] };
}

export function test(t: Test): void {
  t.test('tasks start by rank, after their edges, within the budget', async (t) => {
    const { scheduler, end, running } = puppets(2, { a: ['d'], b: ['unscheduled'], e: ['a', 'b'] });
    for (const task of 'edcba') scheduler.add(task);
    const drained = scheduler.drain();
    t.strictSame(running(), ['b', 'c']);
    t.strictSame(await end('c'), ['b', 'd']);
    t.strictSame(await end('d'), ['b', 'a']);
    t.strictSame(await end('a'), ['b']);
    t.strictSame(await end('b'), ['e']);
    await end('e');
    await drained;
    t.ok(scheduler.isEmpty);
  });

  t.test('a task that is added while it runs goes again, before what waits for it', async (t) => {
    const { scheduler, end } = puppets(4, { b: ['a'] });
    for (const task of 'ab') scheduler.add(task);
    scheduler.drain();
    scheduler.add('a');
    t.strictSame(await end('a'), ['a']);
    t.strictSame(await end('a'), ['b']);
  });

  t.test('after an error nothing starts, and the others end first', async (t) => {
    const { scheduler, end } = puppets(2, {});
    for (const task of 'abc') scheduler.add(task);
    const events: string[] = [];
    scheduler.drain().catch((error) => events.push(error.message));
    t.strictSame([await end('a', new Error('crashed')), [...events]], [['b'], []]);
    t.strictSame([await end('b'), events], [[], ['crashed']]);
  });

  t.test('a long chain runs in order, and each edge is looked at a few times', async (t) => {
    const order: number[] = [];
    let looks = 0;
    const scheduler = new Scheduler<number>({
      jobs: 8,
      waitsFor(task) {
        looks++;
        return [task + 1];
      },
      rank: (task) => task,
      async perform(task) {
        order.push(task);
      },
    });
    for (let task = 0; task < 20_000; task++) scheduler.add(task);
    await scheduler.drain();
    t.ok(order.length === 20_000 && order.every((task, at) => task === 19_999 - at));
    t.ok(looks <= 40_000);
  });
}
