import { createServer } from 'node:http';
import t from 'tap';
import { journal } from '../support/puppets.js';
import { SNUFF } from '../support/repo.js';
import { loadSource } from '../support/source.js';
import { needs } from '../support/toolchain.js';
import { answerOf, isQuiet, plainRepo } from './support.js';

const TOKEN = 'made-up-token';
const OPEN = [{ number: 12, base: { ref: 'main' } }];

async function mock(t, respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.url} ${request.headers.authorization}`);
    respond(response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.teardown(() => server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

/** A pushed branch whose base has moved on, unfetched. Its remote names the mock, and git is led to a bare repo. */
async function behind(t, respond = (response) => response.end(JSON.stringify(OPEN))) {
  const github = await mock(t, respond);
  const repo = plainRepo(t);
  repo.git('switch', '-qc', 'fix/a&b');
  repo.commit('Fix').git('push', '-qu', 'origin', 'HEAD');
  repo.git('switch', '-q', 'main');
  repo.commit('Later').git('push', '-q', repo.bare, 'main');
  repo.git('switch', '-q', '-');
  repo.git('remote', 'set-url', 'origin', `${github.url}/acme/shop.git`);
  repo.git('config', `url.${repo.bare}.insteadOf`, `${github.url}/acme/shop.git`);
  // Like gh, the stand-in gives an enterprise token out for any host.
  repo.write({
    '../tools/gh': '#!/bin/sh\necho "gh $*" >>"$JOURNAL"\necho "${GH_ENTERPRISE_TOKEN:-$STORED}" | grep .\n',
  });
  repo.env.PATH = `${repo.outside}/tools:${process.env.PATH}`;
  const hook = async (env = { GITHUB_SERVER_URL: github.url, GITHUB_TOKEN: TOKEN }) =>
    answerOf(await repo.start(process.execPath, [SNUFF, 'hook', 'stop'], { env }).done);
  return { repo, hook, ...github };
}

t.test('a pull request behind its base blocks until it is rebased', async (t) => {
  const { repo, hook, requests } = await behind(t);
  t.match((await hook()).reason, 'pull request #12 is behind its base, origin/main. Run: git rebase origin/main');
  t.strictSame(requests, [`/api/v3/repos/acme/shop/pulls?state=open&head=acme%3Afix%2Fa%26b Bearer ${TOKEN}`]);
  repo.git('merge', '-q', '--no-edit', 'origin/main');
  repo.git('push', '-q');
  isQuiet(t, await hook());
  isQuiet(t, await hook());
  t.equal(requests.length, 2, 'an unchanged stop does not ask again');
  t.equal(repo.run('grep', ['-r', TOKEN, repo.outside]).stdout, '', 'the token is in no file');
});

t.test('the gate can be turned off', async (t) => {
  const { repo, hook, requests } = await behind(t);
  repo.write({ '../config/post-turn-quality-stop-hook/config.toml': 'gate_pr_rebase = false' });
  isQuiet(t, await hook());
  t.strictSame(requests, []);
});

t.test("another host's token is never sent", async (t) => {
  const { repo, hook, requests, url } = await behind(t);
  const tokens = { GITHUB_TOKEN: TOKEN, GH_TOKEN: TOKEN, GH_ENTERPRISE_TOKEN: TOKEN, GITHUB_API_URL: url };
  isQuiet(t, await hook(tokens));
  t.strictSame([requests, journal(repo)], [[], [`gh auth token --hostname ${new URL(url).host}`]]);
  t.ok((await hook({ ...tokens, STORED: 'its-own', POST_TURN_ALWAYS_FETCH: '1' })).reason);
  t.match(requests, [/Bearer its-own$/]);
});

t.test('the real gh gives the token that it stores for the host, and no other', needs('gh'), async (t) => {
  const { repo, hook, requests, url } = await behind(t);
  const env = {
    PATH: process.env.PATH,
    GH_ENTERPRISE_TOKEN: TOKEN,
    POST_TURN_ALWAYS_FETCH: '1',
    GH_TELEMETRY: '0',
    GH_NO_UPDATE_NOTIFIER: '1',
  };
  repo.write({ '../config/post-turn-quality-stop-hook/config.toml': 'github_timeout_seconds = 30' });
  isQuiet(t, await hook(env));
  repo.write({
    '../config/gh/config.yml': 'version: "1"\n',
    '../config/gh/hosts.yml': { [new URL(url).host]: { oauth_token: 'stored', user: 'test' } },
  });
  t.ok((await hook(env)).reason);
  t.match(requests, [/Bearer stored$/]);
});

t.test('whatever goes wrong skips the gate', async (t) => {
  const elsewhere = await mock(t, (response) => response.end(JSON.stringify(OPEN)));
  const replies = [
    (response) => response.end('[]'),
    (response) => response.writeHead(401).end('{"message":"Bad credentials"}'),
    (response) => response.end('<html>'),
    (response) => response.end('[{"number":1,"base":{"ref":"gone"}}]'),
    (response) => response.writeHead(302, { location: elsewhere.url }).end(),
    (response) => response.destroy(),
  ];
  const hang = (response) => response.write('[');
  const left = [...replies];
  const { repo, hook, requests, url } = await behind(t, (response) => (left.shift() ?? hang)(response));
  const allow = (seconds) =>
    repo.write({ '../config/post-turn-quality-stop-hook/config.toml': `github_timeout_seconds = ${seconds}` });
  allow(120);
  const env = { GH_HOST: new URL(url).host, GH_ENTERPRISE_TOKEN: TOKEN, POST_TURN_ALWAYS_FETCH: '1' };
  for (const reply of replies) isQuiet(t, await hook(env), `${reply}`);
  isQuiet(t, await hook({ ...env, GH_ENTERPRISE_TOKEN: 'two\nlines' }));
  t.strictSame([requests.length, elsewhere.requests], [replies.length, []]);
  // On a busy machine the time can be up before the request is sent.
  for (let seconds = 0.5; requests.length === replies.length && seconds < 120; seconds *= 3) {
    allow(seconds);
    isQuiet(t, await hook(env), 'a reply that never ends');
  }
  t.ok(requests.length > replies.length);
});

t.test('the address and the token follow the host of the remote', async (t) => {
  const { gitHubRepoOf, tokenInEnvironment } = loadSource('runtime/hooks/agent/pull-request.ts');
  const env = { GITHUB_TOKEN: TOKEN };
  for (const [url, api, token] of [
    ['git@github.com:acme/shop.js.git', 'https://api.github.com', TOKEN],
    ['https://me:secret@GitHub.com/acme/shop.js/', 'https://api.github.com', TOKEN],
    ['ssh://git@ssh.github.com:443/acme/shop.js', 'https://api.github.com', TOKEN],
    ['https://github.com.example.invalid/acme/shop.js', 'https://github.com.example.invalid/api/v3'],
    ['https://github.com@example.invalid/acme/shop.js', 'https://example.invalid/api/v3'],
    ['http://example.invalid:8080/acme/shop.js', 'https://example.invalid:8080/api/v3'],
  ]) {
    const found = gitHubRepoOf(url);
    t.strictSame(
      [found.api, found.owner, found.name, tokenInEnvironment(found.host, env)],
      [api, 'acme', 'shop.js', token],
      url,
    );
  }
  for (const url of ['/acme/shop.git', '../acme/shop', 'file:///acme/shop', undefined])
    t.equal(gitHubRepoOf(url), undefined);
  t.equal(tokenInEnvironment('github.com', { ...env, GITHUB_SERVER_URL: 'https://example.invalid' }), undefined);
});
