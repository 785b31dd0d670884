import t from 'tap';
import { loadSource } from '../support/source.js';

const { classify } = loadSource('generator/checks/classify.ts');
const { unwrap } = loadSource('generator/checks/launchers.ts');
const { legsOf } = loadSource('generator/checks/sources/matrix.ts');

function meaningOf(line) {
  let call = { words: line.split(' ').map((value) => ({ value, text: value })), cwd: '.', env: {} };
  for (let inner = call; inner; inner = unwrap(call)) call = inner;
  const { is, tool, args, rewrites, why } = classify(call.words.map(({ value }) => value));
  return is === 'check' ? `${tool.name} [${args.join(' ')}]${rewrites ? ' rewrites' : ''}` : (why ?? is);
}

const UNKNOWN = 'it is not known to be harmless';

t.test('a check is known behind its launchers', async (t) => {
  const checks = {
    'uv run --group lint --with x ruff check src': 'ruff check [src]',
    'uvx ruff@0.6 format --check': 'ruff format [--check]',
    'poetry run python -W error -m pytest -v': 'pytest [-v]',
    'python3 -m coverage run --source shop -m unittest discover': 'unittest [discover]',
    'python manage.py test': 'manage.py test []',
    'venv/bin/flake8 shop': 'flake8 [shop]',
    'cross-env TZ=UTC c8 --reporter lcov node --import tsx --test': 'node --test [--import tsx]',
    'node --experimental-vm-modules node_modules/jest/bin/jest.js': 'jest []',
    'npx -y knip@5': 'knip []',
    'bundle exec rubocop -a': 'rubocop [-a] rewrites',
    'go run honnef.co/go/tools/cmd/staticcheck@latest ./...': 'staticcheck [./...]',
    'go test -race -tags x ./...': 'go test [-race -tags x ./...]',
    'cargo --locked test --features x': 'cargo test [--locked --features x]',
    './gradlew check': 'gradle [check]',
    'timeout 60 vendor/bin/pint': 'pint [] rewrites',
    'prettier .': 'prettier [.]',
    'prettier --write .': 'prettier [--write .] rewrites',
    'black .': 'black [.] rewrites',
  };
  for (const [line, meaning] of Object.entries(checks)) t.equal(meaningOf(line), meaning, line);
});

t.test('what is not known to be harmless is never a check', async (t) => {
  const others = {
    'git clean -fdx': UNKNOWN,
    'git reset --hard': UNKNOWN,
    'prisma migrate reset --force': UNKNOWN,
    'rails db:drop test': UNKNOWN,
    'terraform apply -auto-approve': UNKNOWN,
    'find . -name x -delete': UNKNOWN,
    'sed -i s/a/b/ file': UNKNOWN,
    './test': UNKNOWN,
    'scripts/sort': UNKNOWN,
    'go run ./cmd/seed': UNKNOWN,
    'cargo run test': UNKNOWN,
    'npm publish': 'it publishes or deploys',
    'mvn -B verify deploy': 'it does more than check',
    './gradlew build publishToSonatype': 'it does more than check',
    'mix coveralls.github': 'it does more than check',
    'psalm --shepherd': 'it does more than check',
    'cmake --install build': 'it does more than check',
    'jest --watch': 'it does more than check',
    'vitest run -u': 'it does more than check',
    'npx playwright test': 'it needs a browser',
    'npm audit': 'its verdict comes from the network, and not from the code',
    'npm ci': 'setup',
    'python -m pip install -e .': 'setup',
    'git diff --exit-code': 'no-diff',
    'cargo --version': 'harmless',
  };
  for (const [line, meaning] of Object.entries(others)) t.equal(meaningOf(line), meaning, line);
});

t.test('a matrix has the legs that GitHub would run', async (t) => {
  const legs = (matrix) => legsOf({ strategy: { matrix } }, {});
  t.strictSame(legsOf({}, {}), [{}]);
  t.strictSame(legs({ a: [1, 2], b: ['x', 'y'], exclude: [{ a: 2, b: 'y' }], include: [{ a: 1, c: 0 }, { a: 3 }] }), [
    { a: 1, b: 'x', c: 0 },
    { a: 1, b: 'y', c: 0 },
    { a: 2, b: 'x' },
    { a: 3 },
  ]);
  t.strictSame(legs({ include: [{ a: 1 }, { a: 2 }] }), [{ a: 1 }, { a: 2 }]);
  t.equal(legs(`\${{ fromJSON(needs.plan.outputs.matrix) }}`), undefined);
  const wide = Array.from({ length: 100 }, (_, index) => index);
  t.equal(legs({ a: wide, b: wide, c: wide, d: wide, e: wide }).length, 256);
});
