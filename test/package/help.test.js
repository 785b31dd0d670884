import t from 'tap';
import { app, WRITE } from '../generator/projects.js';
import { makeRepo } from '../support/repo.js';

const repo = makeRepo(t, app('web'));
repo.generate(WRITE);

/** Asserts that the command explains itself with an example of its own, and returns the text. */
function assertHelp(t, command) {
  const [program, ...args] = command.split(' ');
  const { status, stdout } = repo.run(program, [...args, '--help']);
  t.match({ status, stdout }, { status: 0, stdout: new RegExp(`Example: .*${command}`) }, command);
  return stdout;
}

t.test('every script and subcommand has --help with an example', async (t) => {
  for (const script of ['ci', 'changed', 'format', 'lint', 'build', 'test', 'dependencies', '_dispatch'])
    assertHelp(t, `bin/${script}`);
  const [, subcommands] = /each with --help: (.*)/.exec(assertHelp(t, 'bin/snuff'));
  for (const name of subcommands.split(', ')) assertHelp(t, `bin/snuff ${name}`);
});

t.test('so has every verb of policy', async (t) => {
  const verbs = assertHelp(t, 'bin/snuff policy').match(/(?<=^ {2})\S+/gm);
  for (const verb of verbs) t.match(assertHelp(t, `bin/snuff policy ${verb}`), /^Usage: .*\n\n[A-Z].*\.\n/);
});

t.test("so has each of an app's steps, and it runs nothing", async (t) => {
  for (const step of ['format', 'lint', 'build', 'test', 'dependencies'])
    t.match(assertHelp(t, `web/bin/${step}`), /^Usage: .*\n\n[A-Z].*\.\n\nExample: .*\n$/);
});
