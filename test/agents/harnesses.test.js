import t from 'tap';
import { journal, puppetRepo } from '../support/puppets.js';
import { answerOf, GENERATE, isQuiet, pushed } from './support.js';

const common = (cwd, hook_event_name) => ({ session_id: 'one', transcript_path: null, cwd, hook_event_name });
const context = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: /BREAK_lint/ } });
const BLOCK = { decision: 'block', reason: /FAIL a: lint.*BREAK_lint/s };

/** Each harness as its documentation describes it. */
const HARNESSES = {
  claude: {
    handlers: (read) => [
      read('.claude/settings.json').Stop[0].hooks[0],
      read('.claude/settings.json').PostToolUse[0].hooks[0],
    ],
    timeout: { timeout: 600 },
    stop: (cwd, again) => ({ ...common(cwd, 'Stop'), stop_hook_active: again, background_tasks: [] }),
    edit: (cwd, file_path) => ({ ...common(cwd, 'PostToolUse'), tool_name: 'Edit', tool_input: { file_path } }),
    feedback: context('PostToolUse'),
    tells: true,
  },
  codex: {
    handlers: (read) => [read('.codex/hooks.json').Stop[0].hooks[0], read('.codex/hooks.json').PostToolUse[0].hooks[0]],
    timeout: { timeout: 600 },
    stop: (cwd, again) => ({ ...common(cwd, 'Stop'), turn_id: '1', stop_hook_active: again }),
    edit: (cwd) => ({
      ...common(cwd, 'PostToolUse'),
      tool_name: 'apply_patch',
      tool_input: { command: '*** Begin Patch\n*** Update File: main.js\n@@\n+x\n*** End Patch\n' },
    }),
    feedback: context('PostToolUse'),
    tells: true,
  },
  cursor: {
    handlers: (read) => [read('.cursor/hooks.json').stop[0], read('.cursor/hooks.json').afterFileEdit[0]],
    timeout: { timeout: 600 },
    stop: (cwd, again) => ({
      conversation_id: 'one',
      cursor_version: '2',
      workspace_roots: ['/', cwd],
      status: 'completed',
      loop_count: Number(again),
    }),
    edit: (cwd, file_path) => ({ conversation_id: 'one', workspace_roots: [cwd], file_path, edits: [] }),
    block: { followup_message: BLOCK.reason },
  },
  gemini: {
    handlers: (read) => [
      read('.gemini/settings.json').AfterAgent[0].hooks[0],
      read('.gemini/settings.json').AfterTool[0].hooks[0],
    ],
    timeout: { timeout: 600_000 },
    stop: (cwd, again) => ({ ...common(cwd, 'AfterAgent'), prompt: 'Do it', stop_hook_active: again }),
    edit: (cwd, file_path) => ({ ...common(cwd, 'AfterTool'), tool_name: 'replace', tool_input: { file_path } }),
    feedback: context('AfterTool'),
    tells: true,
  },
  copilot: {
    handlers: (read) => [
      read('.github/hooks/snuff.json').agentStop[0],
      read('.github/hooks/snuff.json').postToolUse[0],
    ],
    timeout: { timeoutSec: 600 },
    stop: (cwd) => ({ sessionId: 'one', timestamp: 1, cwd, stopReason: 'end_turn' }),
    edit: (cwd, path) => ({ sessionId: 'one', cwd, toolName: 'edit', toolArgs: JSON.stringify({ path }) }),
    feedback: { additionalContext: /BREAK_lint/ },
  },
};

const main = puppetRepo(t, undefined, { manifest: { stop: { gate_uncommitted_changes: false } } });
t.equal(main.generate([...GENERATE, '--agent', Object.keys(HARNESSES).join(), '--after-edit']).status, 0);
pushed(main.commit());
const handlersOf = (name) => HARNESSES[name].handlers((path) => JSON.parse(main.read(path)).hooks);

/** Runs the command as it stands in the settings, in a session that began in the main checkout. */
function fire(repo, { command, bash }, payload, { cwd = 'a/src', env } = {}) {
  const options = { cwd, input: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: main.root, ...env } };
  return answerOf(repo.run('/bin/sh', ['-c', command ?? bash], options));
}

for (const [name, harness] of Object.entries(HARNESSES)) {
  t.test(name, async (t) => {
    const [onStop, onEdit] = handlersOf(name);
    const { block = BLOCK } = harness;
    t.has(onStop, harness.timeout);
    const worktree = main.worktree(`${name}'s_$tree`);
    for (const repo of [worktree, main]) {
      const [cwd, file] = [repo.path('a/src'), repo.path('a/src/main.js')];
      repo.write({ [file]: `BREAK_lint ${name}\n` });
      const { status, answer } = fire(repo, onStop, harness.stop(cwd, false));
      t.match(answer, block);
      t.strictSame([status, Object.keys(answer)], [0, Object.keys(block)]);
      if (repo === worktree) {
        const again = fire(repo, onStop, harness.stop(cwd, true));
        t.strictSame(Object.keys(again.answer), harness.tells ? ['systemMessage'] : []);
        t.match(again.told ?? again.stderr, 'still red (a)');
        journal(repo);
        const edit = fire(repo, onEdit, harness.edit(cwd, file));
        t.match(edit, { status: 0, answer: harness.feedback ?? {} });
        t.strictSame(Object.keys(edit.answer), Object.keys(harness.feedback ?? {}), 'feedback does not block');
        t.match(journal(repo), [/^a format .*main.js$/, /^a lint .*main.js$/]);
      }
      repo.git('checkout', '-q', '.');
      isQuiet(t, fire(repo, onStop, harness.stop(cwd, true)));
    }
  });
}

t.test('an edit that is green, outside the repo, ignored or only a look says nothing', async (t) => {
  const [, onEdit] = handlersOf('claude');
  const repo = main
    .worktree('edits')
    .write({ 'b/src/main.js': 'BREAK_lint', 'a/src/main.js': '// Fine\n', '../note.js': '' });
  repo.write({ '.snuff/x.js': '' });
  journal(repo);
  for (const path of ['../note.js', '.snuff/x.js', 'gone.js']) {
    isQuiet(t, fire(repo, onEdit, HARNESSES.claude.edit(repo.root, repo.path(path))), path);
  }
  isQuiet(t, fire(repo, onEdit, { ...HARNESSES.copilot.edit(repo.root, 'b/src/main.js'), toolName: 'view' }));
  t.strictSame(journal(repo), []);
  isQuiet(t, fire(repo, onEdit, HARNESSES.claude.edit(repo.root, repo.path('a/src/main.js'))));
  t.match(journal(repo)[0], 'a format');
  t.match(
    fire(main, onEdit, HARNESSES.claude.edit(main.root, repo.path('b/src/main.js'))).answer,
    context('PostToolUse'),
  );
});

t.test("Cursor gets its own dialect from Claude's hook, and a cancelled turn is left alone", async (t) => {
  const repo = main.worktree('both').write({ 'a/src/main.js': 'BREAK_lint' });
  const payload = HARNESSES.cursor.stop(repo.root, false);
  isQuiet(t, fire(repo, handlersOf('cursor')[0], { ...payload, status: 'aborted' }));
  journal(repo);
  t.match(fire(repo, handlersOf('claude')[0], payload).answer, { ...BLOCK, followup_message: BLOCK.reason });
  t.match(fire(repo, handlersOf('cursor')[0], payload).answer, { followup_message: BLOCK.reason });
  t.strictSame(journal(repo), ['a format', 'a lint']);
});

t.test('from inside a nested repo, the project is still checked', async (t) => {
  const repo = main.worktree('outer').write({ 'a/src/main.js': 'BREAK_lint', 'a/lib/file': '' });
  repo.git('init', '-q', 'a/lib');
  for (const name of ['claude', 'codex']) {
    const options = { cwd: 'a/lib', env: { CLAUDE_PROJECT_DIR: repo.root } };
    t.match(fire(repo, handlersOf(name)[0], HARNESSES[name].stop(repo.path('a/lib'), false), options).answer, BLOCK);
  }
});

t.test('a runtime that cannot start is an error for the person: not green, and no loop', async (t) => {
  const repo = main.worktree('broken').write({ 'bin/_runtime/engine': '(' });
  t.match(fire(repo, handlersOf('gemini')[0], {}), { status: 1, stdout: /^$/, stderr: /./ });
});
