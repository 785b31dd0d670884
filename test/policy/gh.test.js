import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import t from 'tap';
import { approve, denial, guardedRepo, policy } from '../support/policy.js';
import { loadSource } from '../support/source.js';
import { needs } from '../support/toolchain.js';

const { ghIntent } = loadSource('runtime/policy/calls/gh.ts');

const COMMANDS = {
  read: `pr view 1, -R o/r pr list, pr -R o/r diff, pr checkout 1, repo clone o/r, repo deploy-key list, search prs x,
    auth status, pr merge --help, pr merge -h, pr create --dry-run, api user, api -X GET search -f q=x, api graphql -f query={a}`,
  'gh-comment': `pr comment 1, issue comment 1, pr review 1, pr comment 1 --body --help, pr --body list comment,
    api repos/o/r/issues/1/comments -f body=x`,
  'gh-pr': 'pr create, pr new, pr close 1, pr update-branch, pr merge --disable-auto, pr verb-of-next-year',
  'gh-issue': 'issue create --title list, issue transfer 1',
  'gh-release': 'release create v1, release delete-asset',
  'gh-api': `api -XDELETE repos/o/r, api x --method=patch, api x -Fa=1, api x --input -, api -X GET -X POST x,
    api graphql -f query=mutation{a}, api graphql -F query=@file`,
  'gh-write': 'label clone o/r, repo delete, repo deploy-key add, secret set X, workflow run, my-extension list',
  merge:
    'pr merge, -R o/r pr merge 1, api -X PUT repos/o/r/pulls/1/merge, api graphql -f query=mutation{mergePullRequest}',
};

t.test('commands fall into their actions', async (t) => {
  for (const [action, lines] of Object.entries(COMMANDS)) {
    // `true` stands in for a gh that has no aliases.
    for (const line of lines.split(/,\s+/))
      t.equal((await ghIntent(line.split(' '), 'true'))?.action ?? 'read', action, line);
  }
});

/** Real gh, which speaks plain HTTP to github.localhost, and sends all of it to the mock as its proxy. */
async function mockedRepo(t) {
  const repo = guardedRepo(t, ['merge', 'gh-comment']);
  const github = { writes: [], head: repo.git('rev-parse', 'HEAD') };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const mutation = /"mutation \w+.*?\{\s*(\w+)/.exec(body)?.[1];
    if (mutation) github.writes.push(mutation);
    const pullRequest = {
      id: 'PR_1',
      number: 42,
      state: 'OPEN',
      title: 'Mocked',
      headRefOid: github.head,
      mergeStateStatus: 'CLEAN',
    };
    response.setHeader('content-type', 'application/json');
    const isLookUp = body.includes('PullRequestByNumber');
    response.end(JSON.stringify({ data: isLookUp ? { repository: { pullRequest } } : {} }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close());
  const proxy = `http://127.0.0.1:${server.address().port}`;
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy']) repo.env[name] = proxy;
  Object.assign(repo.env, {
    NO_PROXY: '',
    no_proxy: '',
    GH_HOST: 'github.localhost',
    GH_REPO: 'github.localhost/o/r',
    GH_TOKEN: 'mock-token',
    GH_CONFIG_DIR: `${repo.outside}/gh`,
    XDG_STATE_HOME: `${repo.outside}/state`,
    XDG_CACHE_HOME: `${repo.outside}/cache`,
    GH_TELEMETRY: 'false',
    GH_NO_UPDATE_NOTIFIER: '1',
  });
  repo.run('gh', ['alias', 'set', 'land', 'pr merge "$1" --squash']);
  policy(repo, 'hooks', 'enable', 'gh');
  return { repo, github, gh: (line) => repo.start('gh', line.split(' ')).done };
}

t.test('real gh: writes are denied, reads pass, and a receipt lets a comment through', needs('gh'), async (t) => {
  const { repo, github, gh } = await mockedRepo(t);
  for (const line of ['pr comment 42 --body LGTM', 'issue create --title x --body y', 'pr merge 42 --squash']) {
    t.match(denial(await gh(line)), { reason_code: 'missing_receipt' }, line);
  }
  t.match((await gh('pr view 42 --json title')).stdout, 'Mocked');
  t.strictSame(github.writes, []);
  approve(repo);
  t.match(await gh('pr comment 42 --body LGTM'), { status: 0 });
  t.strictSame(github.writes, ['addComment']);
  t.notMatch(repo.read('.harness/events.ndjson'), /LGTM|mock-token/);
});

t.test("real gh: a merge is judged on the pull request's head", needs('gh'), async (t) => {
  const { repo, github, gh } = await mockedRepo(t);
  approve(repo.write({ 'a.txt': 'not the pull request' }).commit());
  for (const line of ['pr merge 42 --squash', 'land 42', 'api -X PUT repos/{owner}/{repo}/pulls/42/merge']) {
    t.match(denial(await gh(line)), { action: 'merge', next: [`stale for commit ${github.head.slice(0, 12)}`] }, line);
  }
  approve(repo, '--rev', github.head);
  t.match(await gh('land 42'), { status: 0 });
  github.head = 'f'.repeat(40);
  t.match(denial(await gh('pr merge 42 --squash')).next, [/Fetch it/]);
  t.strictSame(github.writes, ['mergePullRequest']);
});
