import { readdirSync, utimesSync } from 'node:fs';
import t from 'tap';
import { journal, setStep } from '../support/puppets.js';
import { appsRepo, events, isQuiet, sessionIn, verdictOf } from './support.js';

const onBranch = (repo) => {
  repo.git('checkout', '-q', '-b', 'feature');
  repo.git('push', '-q', '-u', 'origin', 'feature');
  return repo;
};

t.test("a question over the person's work stops at once, and nothing runs", async (t) => {
  const repo = onBranch(appsRepo(t));
  repo.write({ 'a/src/main.js': 'BREAK_test' }).commit('Unfinished');
  repo.write({ 'b/src/main.js': 'BREAK_lint', 'snuff.yaml': 'apps: [' });
  const status = repo.git('status', '--porcelain');
  const agent = sessionIn(repo);
  isQuiet(t, agent.start());
  isQuiet(t, agent.stop());
  isQuiet(t, agent.turn());
  t.strictSame([journal(repo), repo.git('status', '--porcelain')], [[], status]);
  t.match(agent.turn(() => repo.write({ 'a/src/new.js': '' })).reason, /could not check this turn: snuff.yaml/);
});

t.test('in plan mode nothing runs, even with no note of the start', async (t) => {
  const repo = appsRepo(t).write({ 'a/src/main.js': 'BREAK_lint' });
  isQuiet(t, sessionIn(repo).stop({ permission_mode: 'plan' }));
  t.strictSame(journal(repo), []);
});

t.test("only the agent's files are formatted, checked and asked to be committed", async (t) => {
  const repo = appsRepo(t, { manifest: { gates: [{ name: 'docs', run: 'false', paths: ['docs/**'] }] } });
  setStep(repo, 'a', 'format', '[ $# -gt 0 ] || set -- src/*; sed -i s/ugly/neat/ "$@"');
  repo.commit().git('push', '-q');
  onBranch(repo);
  repo.write({ 'a/src/committed.js': 'ugly' }).commit('Unfinished');
  const theirs = { 'a/src/theirs.js': 'ugly', 'a/src/both.js': '1', 'b/src/main.js': 'BREAK_lint', 'docs/x': '' };
  repo.write(theirs);
  const agent = sessionIn(repo);
  const { reason } = agent.turn(() => repo.write({ 'a/src/mine.js': 'ugly', 'a/src/both.js': '2' }));
  t.strictSame(
    ['mine', 'theirs', 'committed'].map((name) => repo.read(`a/src/${name}.js`)),
    ['neat', 'ugly', 'ugly'],
  );
  t.notMatch(journal(repo).join('\n'), /^b /m);
  t.match(reason, /uncommitted changes.*\n {2}a\/src\/mine.js$/);
  repo.git('add', 'a/src/mine.js');
  repo.git('commit', '-qm', 'Mine');
  isQuiet(t, agent.stop(), "a push would publish the person's commit");
});

t.test("the agent's own commit is checked, and asked to be pushed", async (t) => {
  const repo = onBranch(appsRepo(t));
  const agent = sessionIn(repo);
  t.match(agent.turn(() => repo.write({ 'a/src/main.js': 'BREAK_lint' }).commit()).reason, 'FAIL a: lint');
  repo.write({ 'a/src/main.js': 'fixed' }).commit();
  t.match(agent.stop().reason, 'feature has unpushed commits');
  repo.git('push', '-q');
  isQuiet(t, agent.stop());
});

t.test('pushing a red to the base branch does not hide it', async (t) => {
  const repo = appsRepo(t);
  const work = () => repo.write({ 'a/src/main.js': 'BREAK_lint' }).commit().git('push', '-q');
  t.match(sessionIn(repo).turn(work).reason, 'FAIL a: lint');
});

for (const how of ['--rebase', '--no-rebase']) {
  t.test(`what git pull ${how} brings in is not the agent's`, async (t) => {
    const repo = appsRepo(t);
    const other = repo.clone('other', repo.bare);
    other.write({ 'b/src/main.js': 'BREAK_lint // eslint-disable-line' }).commit().git('push', '-q');
    const agent = sessionIn(repo);
    const { reason } = agent.turn(() => {
      repo.write({ 'a/src/main.js': 'BREAK_test' }).commit();
      repo.git('pull', '-q', '--no-edit', how);
    });
    t.match(reason, /^snuff: the checks are red.*FAIL a: test.*Changed files \(1\)/s);
    t.notMatch(journal(repo).join('\n'), /^b /m);
  });
}

t.test('a turn that only switches branches has changed nothing', async (t) => {
  const repo = onBranch(appsRepo(t)).write({ 'a/src/main.js': 'BREAK_lint' }).commit();
  repo.git('checkout', '-q', 'main');
  isQuiet(
    t,
    sessionIn(repo).turn(() => repo.git('checkout', '-q', 'feature')),
  );
});

t.test('a red outlasts a question, and is checked with the next change', async (t) => {
  const repo = appsRepo(t);
  const agent = sessionIn(repo);
  t.match(agent.turn(() => repo.write({ 'a/src/main.js': 'BREAK_lint' })).reason, 'FAIL a');
  t.match(agent.stop().told, 'still red (a)');
  isQuiet(t, agent.turn());
  t.match(verdictOf(repo), { verdict: 'red', summary: 'a', exit: 1 });
  t.match(agent.turn(() => repo.write({ 'b/src/main.js': 'fine' })).told, 'still red (a)');
  isQuiet(
    t,
    agent.turn(() => repo.write({ 'a/src/main.js': 'fine' })),
  );
});

t.test('Gemini is sent back three times, though it reports each block as a new prompt', async (t) => {
  for (const hasStartHook of [true, false]) {
    const repo = appsRepo(t);
    const agent = sessionIn(repo, 'gemini');
    const answers = [1, 2, 3, 4].map((attempt) => {
      if (hasStartHook) agent.start();
      repo.write({ 'a/src/main.js': `BREAK_lint ${attempt}` });
      return agent.stop({ hook_event_name: 'AfterAgent', stop_hook_active: false }).answer.decision;
    });
    t.strictSame(answers, ['block', 'block', 'block', undefined]);
  }
});

t.test("the worktrees that its tool calls named are checked, and never another agent's", async (t) => {
  const repo = appsRepo(t);
  const [edited, entered, taken, unnamed] = ['edited', 'entered', 'taken', 'unnamed'].map((it) => repo.worktree(it));
  entered.write({ 'b/src/main.js': 'BREAK_lint' });
  sessionIn(taken).start();
  const agent = sessionIn(repo);
  const { reason } = agent.turn(() => {
    isQuiet(t, agent.tool({ tool_input: { file_path: edited.path('a/src/deep/new.js') } }));
    agent.tool({ tool_input: { command: 'cd ../entered&&./fix; cat ../taken/a/src/main.js' } });
    agent.tool({ tool_input: { command: 'git worktree add -b made ../made && ./fix' } });
    for (const one of [edited, entered, taken, unnamed, repo.worktree('made')]) {
      one.write({ 'a/src/main.js': 'BREAK_lint' });
    }
  });
  t.strictSame(reason.match(/(?<=Run the commands in \S*\/)\w+(?=\.$)/gm).sort(), ['edited', 'entered', 'made']);
  t.notMatch(reason, 'FAIL b');
  t.match(verdictOf(repo), { verdict: 'red' });
});

t.test('a worktree that the turn made is measured from its first commit', async (t) => {
  const repo = appsRepo(t).write({ 'b/src/main.js': 'BREAK_lint' }).commit('Unfinished');
  const agent = sessionIn(repo);
  const { reason } = agent.turn(() => {
    agent.tool({ tool_input: { command: 'git worktree add -b made ../made && ./fix' } });
    const made = repo.worktree('made').write({ 'a/src/main.js': 'BREAK_lint // eslint-disable-line' });
    agent.tool({ cwd: made.root, tool_input: { command: 'ls' } });
  });
  t.match(reason, /new suppression.*FAIL a/s);
  t.notMatch(reason, 'FAIL b');
});

t.test('a worktree that it read is left alone, if another agent then takes it', async (t) => {
  const repo = appsRepo(t);
  const other = repo.worktree('other');
  const agent = sessionIn(repo);
  const answer = agent.turn(() => {
    agent.tool({ tool_input: { command: 'cat ../other/a/src/main.js' } });
    sessionIn(other).start();
    other.write({ 'a/src/main.js': 'BREAK_lint' });
  });
  isQuiet(t, answer);
  t.strictSame(journal(repo), []);
});

t.test("after an interruption its edits stay its own, and the person's stay theirs", async (t) => {
  const repo = onBranch(appsRepo(t));
  const agent = sessionIn(repo);
  agent.start();
  agent.tool({ tool_input: { command: './fix' } });
  agent.tool({ tool_input: { file_path: repo.path('a/src/approved-late.js') } });
  repo.write({ 'a/src/main.js': 'BREAK_lint', 'a/src/approved-late.js': '', 'b/src/main.js': 'BREAK_lint' });
  // The agent was last heard of ten minutes ago.
  const then = Date.now() - 600_000;
  const note = `.snuff/turns/${readdirSync(repo.path('.snuff/turns'))[0]}`;
  repo.write({ [note]: { ...JSON.parse(repo.read(note)), at: then - 5000, seenAt: then } });
  utimesSync(repo.path('a/src/main.js'), new Date(then), new Date(then));
  repo.git('commit', '-qm', 'Unfinished', 'b');
  t.match(
    agent.turn().reason,
    /FAIL a: lint.*Changed files \(2\):\n {2}a\/src\/approved-late.js\n {2}a\/src\/main.js/s,
  );
  t.notMatch(journal(repo).join('\n'), /^b /m);
  repo.write({ 'a/src/main.js': 'fixed' }).commit();
  isQuiet(t, agent.stop(), "a push would publish the person's commit");
});

t.test('subagents', async (t) => {
  const repo = appsRepo(t, { manifest: { stop: { gate_uncommitted_changes: false } } });
  const agent = sessionIn(repo);
  agent.start();
  const own = repo.worktree('own');
  agent.tool({ cwd: own.root, tool_input: { command: './fix' } });
  for (const one of [own, repo]) one.write({ 'a/src/main.js': 'BREAK_lint' });
  const running = { background_tasks: [{ type: 'subagent', status: 'running' }] };
  isQuiet(t, agent.stop(running), 'one that is at work is left until it ends');
  isQuiet(t, agent.stop({ hook_event_name: 'SubagentStop' }), "in the parent's checkout, the parent answers");
  t.strictSame([journal(repo), verdictOf(repo).verdict], [[], 'unchecked']);
  const subagentStop = () => agent.stop({ ...running, hook_event_name: 'SubagentStop', cwd: own.root });
  t.match(subagentStop().reason, `Run the commands in ${own.root}.`);
  t.match(subagentStop().told, 'still red');
  t.match(agent.stop({ background_tasks: [{ type: 'shell', status: 'running' }] }).reason, 'FAIL a');
  repo.git('checkout', '-q', '.');
  t.match(agent.stop().told, 'still red', 'what the subagent gave up on reaches the person');
});

t.test('Codex is not asked to commit from inside its sandbox', async (t) => {
  const repo = onBranch(appsRepo(t));
  const transcript_path = `${repo.outside}/transcript`;
  const turnIn = (type) => {
    repo.write({ [transcript_path]: JSON.stringify({ sandbox_policy: { type } }) });
    return sessionIn(repo, 'codex').turn(() => repo.write({ [`${type}.txt`]: '' }), { transcript_path });
  };
  isQuiet(t, turnIn('workspace-write'));
  t.match(events(repo), [{ gate: 'uncommitted', why: 'sandbox' }]);
  t.match(turnIn('danger-full-access').reason, 'uncommitted changes');
});

t.test("the bar applies to the agent's sources alone, and it is shown no way round", async (t) => {
  const repo = appsRepo(t);
  repo
    .write({ 'snuff.yaml': repo.read('snuff.yaml').replace('"off"', '100') })
    .commit()
    .git('push', '-q');
  repo.write({ 'a/src/theirs.js': 'run(2);\n' });
  const agent = sessionIn(repo);
  isQuiet(
    t,
    agent.turn(() => repo.write({ 'a/data.txt': '' })),
  );
  t.match(repo.run('bin/ci'), { status: 1, output: /theirs.js/ }, 'no pass was recorded for theirs');
  const { reason } = agent.turn(() => repo.write({ 'a/src/mine.js': 'run(3);\n' }));
  t.match(reason, /Add tests\n.*mine.js: 0%/s);
  t.notMatch(reason, /untested:|coverage:|theirs.js: 0%/);
  for (const script of ['bin/ci', 'bin/changed']) {
    t.match(repo.run(script).output, 'untested:', 'a person is');
    t.match(repo.run(script, [], { env: { CODEX_THREAD_ID: '1' } }), { status: 1, output: /^(?!.*untested:)/s });
  }
});
