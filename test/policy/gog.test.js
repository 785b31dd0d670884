import t from 'tap';
import { approve, denial, guardedRepo, policy } from '../support/policy.js';
import { loadSource } from '../support/source.js';

const { gogIntent } = loadSource('runtime/policy/calls/gog.ts');

const COMMANDS = {
  read: `gmail search send, mail labels list, gmail thread get 1, calendar events primary --today, drive ls, ls,
    -a send docs cat 1, tasks lists, tasks lists list, drive permissions 1, gmail send --help, -n gmail send, gmail,
    send --to a --dry-run, whoami`,
  send: `gmail send, send, email forward 1, gmail reply 1, gmail drafts send 1, gmail draft send 1, chat dm send, chat messages send,
    --account list gmail send, --json send, send --subject --help, send --body -n, send -n --dry-run=false, send -- -n`,
  create: `calendar create primary, cal focus-time, drive mkdir x, drive comments reply, tasks add, tasks lists create,
    sheets add-tab, slides create-from-markdown, chat dm space, forms add-question, gmail labels create`,
  write: `upload x, up x, put x, drv upload x, drive share 1, docs write, sheets update, sheet append, slides insert-text,
    chat messages react, meet whatever, admin users list, login`,
  update: `gmail archive, gmail mark-read, gmail thread modify, gmail settings vacation, calendar propose-time,
    docs find-replace, sheets chart update, sheets resize-rows, tasks done, drive unshare, sheets links set`,
  delete: 'gmail trash, gmail batch delete, drive rm 1, docs clear, sheets delete-tab, contacts other delete',
  execute: 'appscript run 1, script run 1',
};

t.test('commands fall into the six categories', async (t) => {
  for (const [category, lines] of Object.entries(COMMANDS)) {
    for (const line of lines.split(/,\s+/))
      t.equal(gogIntent(line.split(' '))?.action ?? 'gog-read', `gog-${category}`, line);
  }
});

t.test('through the shim, to a stand-in for gog that records its calls', async (t) => {
  const repo = guardedRepo(t, ['gog-send']).write({ '../tools/gog': '#!/bin/sh\necho "$2" >>"$0.calls"\n' });
  repo.env.PATH += `:${repo.outside}/tools`;
  policy(repo, 'hooks', 'enable', 'gog');
  const send = (options) => repo.run('gog', ['gmail', 'send', '--body', 'private', '--access-token=s3cret'], options);
  t.match(denial(send()), { action: 'gog-send' });
  t.match(denial(send({ cwd: '..' })), { repo: repo.root }, 'leaving the repo does not leave the policy');
  repo.run('gog', ['calendar', 'events', 'primary']);
  t.equal(repo.read('../tools/gog.calls'), 'events\n');
  approve(repo);
  t.equal(send().status, 0);
  t.equal(repo.read('../tools/gog.calls'), 'events\nsend\n');
  t.notMatch(repo.read('.harness/events.ndjson'), /private|s3cret/);
});
