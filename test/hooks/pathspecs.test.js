import t from 'tap';
import { hookedRepo, setStep } from '../support/puppets.js';

t.test('git --literal-pathspecs commit, as Magit calls it, changes neither our git calls nor the steps', async (t) => {
  const repo = hookedRepo(t, { a: { coverage: 'changed-lines' } });
  const report = `printf 'SF:src/main.js\\nDA:1,0\\nDA:2,1\\n' >"$SNUFF_COVERAGE"`;
  setStep(repo, 'a', 'test', `${report}; git ls-files --error-unmatch '*.js'`);
  repo.write({ 'a/src/main.js': 'run(1);\nrun(2);\n' });
  t.match(repo.run('git', ['--literal-pathspecs', 'commit', '-am', 'Change']), { status: 0, output: /PASS {2}a/ });
});
