import t from 'tap';
import { journal } from '../support/puppets.js';
import { needs } from '../support/toolchain.js';
import { appsRepo, isQuiet, plainRepo, stop } from './support.js';

const rule = (names, extra = 'true') => `${names}:\n\t@echo $@ >>"$$JOURNAL"; ${extra}\n`;
const MAKEFILE = `.PHONY: typecheck nixie\n${rule('check-fmt')}${rule('lint', '! grep -Hn BAD *.py')}${rule('markdownlint')}`;

/** A stand-in for Netsuke that records its calls. `listing` is the command that prints the Ninja file. */
function withNetsuke(repo, listing = 'generate') {
  const script = `#!/bin/sh
echo netsuke "$@" >>"$JOURNAL"
case $* in
  '${listing}') printf 'rule r\\n  command = true\\nbuild lint: r\\nbuild out$ file nixie | x: phony typecheck\\n' ;;
  build*) ! grep -H BAD ./*.py ;;
  *) echo "no such command" >&2; exit 2 ;;
esac
`;
  repo.write({ '../tools/netsuke': script }).env.PATH = `${repo.outside}/tools:${process.env.PATH}`;
  return repo;
}

t.test('the changed extensions choose the targets that exist', needs('make'), async (t) => {
  const repo = plainRepo(t, { Makefile: MAKEFILE, 'old.py': '' });
  isQuiet(t, stop(repo.write({ 'notes.txt': 'edited' })));
  t.strictSame(journal(repo), []);
  isQuiet(t, stop(repo.write({ 'guide.mdx': '' })));
  t.strictSame(journal(repo), ['markdownlint']);
  repo.remove('guide.mdx');
  repo.git('rm', '-q', 'old.py');
  isQuiet(t, stop(repo.commit()));
  t.strictSame(journal(repo), ['check-fmt', 'lint']);
  isQuiet(t, stop(repo));
  t.strictSame(journal(repo), [], 'a pass is remembered');
});

t.test('a block says what was compared, chosen and run', needs('make'), async (t) => {
  const repo = plainRepo(t, { Makefile: MAKEFILE }).write({ 'pay.py': 'BAD\n', 'README.md': '' });
  const { reason } = stop(repo);
  t.strictSame(journal(repo), ['check-fmt', 'lint', 'markdownlint']);
  t.match(reason, /Reproduce: make --no-print-directory check-fmt lint\n.*pay.py:1:BAD/s);
  t.match(
    reason,
    `Diff base: origin/main (merge-base ${repo.git('rev-parse', 'HEAD')})
Categories: code, markdown
Build driver: make
Targets requested: check-fmt, lint, typecheck, markdownlint, nixie
Targets run: check-fmt, lint, markdownlint
Targets skipped: typecheck, nixie
Changed files (2):`,
  );
});

t.test('targets are found as people write them', needs('make'), async (t) => {
  const Makefile = `nixie:= 1\nmarkdownlint: FLAGS = -x\ninclude more.mk\n${rule('check-fmt \\\n  lint ')}`;
  const repo = plainRepo(t, { Makefile, 'more.mk': rule('typecheck') });
  isQuiet(t, stop(repo.write({ 'a.go': '', 'a.md': '' })));
  t.strictSame(journal(repo), ['check-fmt', 'lint', 'typecheck']);
});

t.test('a target that leaves a new report each time runs once, and passes', needs('make'), async (t) => {
  const repo = plainRepo(t, { Makefile: rule('lint', 'echo run >>report.txt') });
  isQuiet(t, stop(repo.write({ 'pay.py': '' })));
  t.strictSame(journal(repo), ['lint']);
});

t.test('long output loses its middle, but not its error', needs('make'), async (t) => {
  const lint = 'echo FIRST; seq 3000; echo "pay.py:3:1: error: no"; seq 3001 6000; echo LAST; false';
  const repo = plainRepo(t, { Makefile: rule('lint', lint) }).write({ 'pay.py': '' });
  const { reason } = stop(repo);
  t.match(reason, /pay.py:3:1: error.*FIRST.*truncated.*LAST/s);
  t.ok(reason.length <= 8000);
  const [output] = /FIRST.*Error 1/s.exec(stop(repo, { env: { POST_TURN_MAX_OUTPUT_CHARS: '200' } }).reason);
  t.ok(output.length <= 200 && /truncated.*LAST/s.test(output));
});

t.test("an app's files are left to the app", needs('make'), async (t) => {
  const repo = appsRepo(t, { files: { Makefile: MAKEFILE } });
  isQuiet(t, stop(repo.write({ 'a/src/main.js': 'run(2);\n' })));
  t.notOk(journal(repo).includes('check-fmt'));
  isQuiet(t, stop(repo.write({ 'tool.py': '' })));
  t.strictSame(journal(repo).slice(-2), ['check-fmt', 'lint']);
});

t.test('with no remote, committed files count as changed', needs('make'), async (t) => {
  const repo = plainRepo(t, { Makefile: MAKEFILE, 'pay.py': 'BAD\n' });
  repo.git('remote', 'remove', 'origin');
  t.match(stop(repo).reason, 'pay.py:1:BAD');
});

t.test('Netsuke comes first, and make serves when it is missing or not wanted', needs('make'), async (t) => {
  const repo = withNetsuke(plainRepo(t, { Makefile: MAKEFILE, Netsukefile: '' })).write({ 'a.py': '', 'a.md': '' });
  isQuiet(t, stop(repo));
  isQuiet(t, stop(repo));
  t.strictSame(journal(repo), ['netsuke generate', 'netsuke build lint', 'netsuke build nixie']);
  for (const env of [{ POST_TURN_BUILD_DRIVER: 'make' }, { POST_TURN_NETSUKE_BIN: 'absent' }]) {
    t.match(stop(repo.write({ 'a.py': 'BAD' }), { env }).reason, 'Build driver: make');
  }
});

t.test('an older Netsuke, a broken one and a missing driver', async (t) => {
  const repo = plainRepo(t, { Netsukefile: '' }).write({ 'a.py': 'BAD' });
  t.match(stop(withNetsuke(repo, 'manifest -')).reason, /Reproduce: netsuke build lint\n.*a.py:BAD/s);
  t.match(stop(withNetsuke(repo, 'other')).reason, /netsuke generate failed.*no such command/s);
  t.match(stop(repo, { env: { POST_TURN_NETSUKE_BIN: 'absent' } }).reason, 'Netsukefile needs absent');
  t.match(stop(repo, { env: { POST_TURN_BUILD_DRIVER: 'make' } }).reason, 'the repo has no Makefile');
  repo.remove('Netsukefile');
  isQuiet(t, stop(repo), 'with neither file there is nothing to run');
  repo.write({ Makefile: MAKEFILE, '../my make': '#!/bin/sh\necho "mine $*"; false\n' });
  t.match(stop(repo, { env: { POST_TURN_MAKE_BIN: repo.path('../my make') } }).reason, 'mine --no-print-directory');
});
