import t from 'tap';
import { appsRepo, GENERATE, sessionIn, verdictOf } from './support.js';

t.test('the verdict follows the last turn, and never outlives its content', async (t) => {
  const repo = appsRepo(t);
  repo.generate([...GENERATE, '--agent', 'claude,codex']);
  const causes = /Claude Code .*started at the top of the repo. Codex skips each hook until you trust/;
  t.match(verdictOf(repo), { ok: false, verdict: 'unchecked', exit: 4, summary: causes });
  t.match(repo.run('bin/snuff', ['doctor']).stdout, causes);
  t.notMatch(repo.run('bin/snuff', ['doctor'], { env: { CI: '1' } }).stdout, causes);

  const agent = sessionIn(repo);
  agent.turn(() => repo.write({ 'a/src/main.js': 'BREAK_lint' }));
  t.notMatch(repo.run('bin/snuff', ['doctor']).stdout, causes);
  t.match(repo.run('bin/snuff', ['hook', 'verdict']), { status: 1, stdout: /^red: a\n$/ });
  const askAbout = (agent) => repo.run('bin/snuff', ['hook', 'verdict', '--agent', agent]);
  t.match(askAbout('claude'), { status: 1, stdout: /^red: a\n$/ });
  t.match(askAbout('codex'), { status: 4, stdout: "unchecked: the last turn here was claude's" });
  t.match(askAbout('clod'), { status: 2, stderr: '"clod"' });

  repo.write({ 'a/src/main.js': 'run(); // eslint-disable-line' });
  t.match(verdictOf(repo), { exit: 4, summary: /since the files changed/ });
  agent.stop();
  agent.stop();
  t.match(verdictOf(repo), { verdict: 'loosened', exit: 3, loosened: [{ path: 'a/src/main.js', line: 1 }] });

  agent.turn(() => repo.write({ 'a/src/main.js': 'run();' }));
  repo.commit();
  t.match(verdictOf(repo), { ok: true, verdict: 'green', exit: 0, agent: 'claude' });
  agent.start();
  t.match(verdictOf(repo), { exit: 4, summary: /a turn has begun/ });
  t.match(repo.run('bin/snuff', ['hook', 'verdict', 'now']), { status: 2, stderr: /takes no "now"/ });
});
