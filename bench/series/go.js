// A Go module of a dozen packages, against `go test -count=1` alone, though we also format, vet and build.
import { CUSTOMER, FIELD, LIMIT } from './edits.js';
import { capitalized, feeOf } from './model.js';

const UUID_VERSIONS = [
  '1.1.1',
  '1.1.2',
  '1.1.3',
  '1.1.4',
  '1.1.5',
  '1.2.0',
  '1.3.0',
  '1.3.1',
  '1.4.0',
  '1.5.0',
  '1.6.0',
];
const UUID = 'github.com/google/uuid';
const TEST = ['go', 'test', '-count=1', './...'];

const dirOf = ({ name, isLibrary }) => `${isLibrary ? 'pkg' : 'services'}/${name}`;
const sourcePath = ({ owner, noun }) => `${dirOf(owner)}/${noun}.go`;
const testPath = ({ owner, noun }) => `${dirOf(owner)}/${noun}_test.go`;

function source({ owner, at, title, rate, uses }) {
  const libraries = uses.filter((used) => used.owner !== owner).map((used) => `shop.invalid/${dirOf(used.owner)}`);
  const usesUuid = owner.name === 'web' && at === 0;
  const imports = [...libraries, ...(usesUuid ? [UUID] : []), 'strconv', 'strings'].sort();
  const call = (used) => `${used.owner === owner ? '' : `${used.owner.name}.`}Fee${used.title}(cents)`;
  return `package ${owner.name}

import (
${imports.map((path) => `\t"${path}"\n`).join('')})
${usesUuid ? '\nvar Session = uuid.New()\n' : ''}
type ${title} struct {
\tOwner string
\tCents int

\t${capitalized(FIELD)} string
}

func Parse${title}(line string) (${title}, error) {
\tcustomer, amount, _ := strings.Cut(line, ",")
\tcents, err := strconv.Atoi(strings.TrimSpace(amount))
\treturn ${title}{Owner: customer, Cents: cents}, err
}

func Fee${title}(cents int) int {
\tfee := min(cents, ${LIMIT}) * ${rate}
${uses.map((used) => `\tfee += ${call(used)}\n`).join('')}\treturn fee % 1000
}

func Total${title}(lines []string) (map[string]int, error) {
\towed := map[string]int{}
\tfor _, line := range lines {
\t\tentry, err := Parse${title}(line)
\t\tif err != nil {
\t\t\treturn nil, err
\t\t}
\t\towed[entry.Owner] += entry.Cents + Fee${title}(entry.Cents)
\t}
\treturn owed, nil
}
`;
}

const test = (module) => `package ${module.owner.name}

import (
\t"slices"
\t"testing"
)

func TestBad${module.title}(t *testing.T) {
\tif _, err := Total${module.title}([]string{"${CUSTOMER},x"}); err == nil {
\t\tt.Fatal("no error")
\t}
}

func TestLong${module.title}(t *testing.T) {
\towed, err := Total${module.title}(slices.Repeat([]string{"ada,2507"}, 300_000))
\tif err != nil || owed["ada"] != ${300_000 * (2507 + feeOf(module, 2507))} {
\t\tt.Fatal(owed, err)
\t}
}
`;

export const GO = {
  needs: ['go'],
  shape: {
    core: [6],
    log: [2],
    money: [5, 'core'],
    store: [6, 'core', 'log'],
    auth: [3, 'store'],
    mail: [3, 'log'],
    web: [8, 'money', 'auth'],
    api: [8, 'money', 'store'],
    admin: [4, 'auth', 'mail'],
    billing: [5, 'money', 'mail'],
    search: [4, 'store'],
    cli: [3, 'core'],
  },
  app: 'web',
  library: 'money',
  dirOf,
  sourcePath,
  testPath,
  rootFiles: () => ({ 'go.mod': `module shop.invalid\n\ngo 1.23\n\nrequire ${UUID} v${UUID_VERSIONS[0]}\n` }),
  packageFiles: () => ({}),
  moduleFiles: (module) => ({ [sourcePath(module)]: source(module), [testPath(module)]: test(module) }),
  install: 'go mod tidy',
  // Vet and the tests also put the standard library in Go's cache, which both sides share.
  format: `gofmt -w . && go vet ./... && ${TEST.join(' ')}`,
  ci: ['test -z "$(gofmt -l .)"', 'go vet ./...', TEST.join(' ')],
  dependency: {
    manifest: 'go.mod',
    pattern: /(?<=uuid v)[\d.]+/,
    versions: UUID_VERSIONS,
    fetch: (version) => `go mod download ${UUID}@v${version}`,
  },
  rival: () => ({ name: '`go test -count=1`', argv: TEST, ranSomething: /^ok/m }),
  goals: { total: 1 },
};
