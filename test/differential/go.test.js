import t from 'tap';
import { needs } from '../support/toolchain.js';
import { FIXTURES } from './checkout.js';
import { differential } from './differential.js';

const apps = { core: 'libs/core', web: 'services/web', cli: 'services/cli' };
const NEEDS = { core: ['core'], web: ['core', 'web'] };

const valueIn = (name) => `package ${name}\n\n// Draft 1\nfunc Value() int {\n\treturn 1\n}\n`;

const borrowing = (name, imported, call) => `package ${name}

import ${imported}

func Borrowed() int {
\treturn ${call}()
}
`;

const passingOn = (name, from) => borrowing(name, `"shop.invalid/${from}"`, `${from}.Borrowed`);

const manifest = (name, needed = []) =>
  [
    `module shop.invalid/${name}\n\ngo 1.21\n`,
    ...needed.map((one) => `require shop.invalid/${one} v0.0.0\n\nreplace shop.invalid/${one} => ../../${apps[one]}\n`),
  ].join('\n');

const suite = (name) => `package ${name}

import (
\t_ "embed"
\t"os"
\t"path/filepath"
\t"testing"

\t"shop.invalid/${name}/value"
)

//go:embed testdata/data.txt
var data string

func TestValues(t *testing.T) {
\tif value.Value() != 1 || Borrowed() != 1 || data != "good\\n" {
\t\tt.Fail()
\t}
}

func TestFixture(t *testing.T) {
\ttext, _ := os.ReadFile(filepath.Join("..", "..", ${FIXTURES[name].replace(/[^/]+/g, '"$&"').replaceAll('/', ', ')}))
\tif string(text) != "good\\n" {
\t\tt.Fail()
\t}
}
`;

// Go's test cache does not see what a child process reads.
const PROGRAM_TEST = `package cli

import (
\t"os/exec"
\t"testing"
)

func TestProgram(t *testing.T) {
\ttext, _ := exec.Command("go", "run", "./cmd/report").CombinedOutput()
\tif string(text) != "good\\n" {
\t\tt.Fatal(string(text))
\t}
}
`;

const readerOf = (path) => `package cli

import (
\t"os"
\t"strings"
)

func Borrowed() int {
\ttext, _ := os.ReadFile("${path}")
\treturn strings.Count(string(text), "good")
}
`;

/** A package of `cli` with one test, which passes while `condition` holds. */
const checking = (name, imports, condition, head = '') => ({
  [`${apps.cli}/${name}/${name}_test.go`]: `package ${name}

import (
${[...imports, '"testing"'].map((line) => `\t${line}\n`).join('')})
${head}
func TestRoute(t *testing.T) {
\t${condition}
\tif string(text) != "good\\n" {
\t\tt.Fatal(string(text))
\t}
}
`,
});

const SET_UP = `
var text []byte

func TestMain(m *testing.M) {
\ttext, _ = os.ReadFile("../states/" + "setup.txt")
\tm.Run()
}
`;

const ROUTE_FILES = {
  ...checking('read', ['"os"'], 'text, _ := os.ReadFile("../states/" + t.Name() + ".txt")'),
  ...checking('setup', ['"os"'], '// TestMain has read it.', SET_UP),
  ...checking('shell', ['"os/exec"'], 'text, _ := exec.Command("sh", "-c", "cat ../states/sh*").Output()'),
  ...checking(
    'glob',
    ['"os"', '"path/filepath"'],
    'names, _ := filepath.Glob("../lists/*")\n\ttext, _ := os.ReadFile(names[0])',
  ),
  ...checking(
    'embedded',
    ['"embed"'],
    'names, _ := files.ReadDir("parts")\n\ttext, _ := files.ReadFile("parts/" + names[0].Name())',
    '\n//go:embed parts\nvar files embed.FS\n',
  ),
  ...checking('importer', ['"shop.invalid/cli/outer"'], 'text := outer.State'),
  [`${apps.cli}/outer/outer.go`]: 'package outer\n\nimport "shop.invalid/cli/inner"\n\nvar State = inner.State\n',
  [`${apps.cli}/inner/inner.go`]: 'package inner\n\nvar State = "good\\n"\n',
  ...Object.fromEntries(
    ['states/TestRoute.txt', 'states/setup.txt', 'states/shell.txt', 'lists/b.txt', 'embedded/parts/b.txt'].map(
      (path) => [`${apps.cli}/${path}`, 'good\n'],
    ),
  ),
};

const ROUTES = {
  read: { 'states/TestRoute.txt': ['good', 'poor'] },
  setUp: { 'states/setup.txt': ['good', 'poor'] },
  shell: { 'states/shell.txt': ['good', 'poor'] },
  glob: { 'lists/a.txt': 'poor\n' },
  embeddedFolder: { 'embedded/parts/a.txt': 'poor\n' },
  importOfTest: { 'inner/inner.go': ['good', 'poor'] },
  newInit: { 'inner/start.go': 'package inner\n\nfunc init() {\n\tState = "poor"\n}\n' },
  firstTest: {
    'inner/inner_test.go': 'package inner\n\nimport "testing"\n\nfunc TestNew(t *testing.T) {\n\tt.Fail()\n}\n',
  },
};

const app = (name, needed) =>
  Object.entries({
    'go.mod': manifest(name, NEEDS[needed]),
    'value/value.go': valueIn('value'),
    'app.go': needed ? passingOn(name, needed) : borrowing(name, `"shop.invalid/${name}/value"`, 'value.Value'),
    'testdata/data.txt': 'good\n',
    'app_test.go': suite(name),
  }).map(([path, text]) => [`${apps[name]}/${path}`, text]);

const go = {
  apps,
  files: {
    ...Object.fromEntries([...app('core'), ...app('web', 'core'), ...app('cli')]),
    [`${apps.cli}/cmd/report/main.go`]: 'package main\n\nfunc main() {\n\tprintln("good")\n}\n',
    [`${apps.cli}/program_test.go`]: PROGRAM_TEST,
    ...ROUTE_FILES,
  },
  ignored: [],
  // The build cache is shared for the sake of the standard library. Its other entries go by the package's folder, which
  // is new for each clone.
  check: 'go vet ./... && go test -count=1 ./...',
  source: 'value/value.go',
  rename: { to: 'value/value_windows.go', importers: {} },
  faults: {
    value: { 'value/value.go': ['return 1', 'return 2'] },
    type: { 'value/value.go': ['() int', '() string'] },
    // The app's own tests still pass, but those that import it no longer compile.
    interface: { 'app.go': ['func Borrowed', 'func Lent'], 'app_test.go': ['Borrowed', 'Lent'] },
    data: { 'testdata/data.txt': ['good', 'poor'] },
    program: { 'cmd/report/main.go': ['good', 'poor'] },
  },
  // Without go.work, Go compiles no import that go.mod does not declare.
  imports: {
    declared: (name) => ({
      files: { 'app.go': passingOn('cli', name), 'go.mod': manifest('cli', NEEDS[name]) },
      faults: ['value', 'interface'],
    }),
    byAlias: (name) => ({
      files: {
        'app.go': borrowing('cli', `theirs "shop.invalid/${name}"`, 'theirs.Borrowed'),
        'go.mod': manifest('cli', NEEDS[name]),
      },
    }),
    byPath: (name) => ({
      files: { 'app.go': readerOf(`../../${apps[name]}/testdata/data.txt`) },
      faults: ['data'],
      isDirect: true,
    }),
  },
  newSource: (folder) => ({
    path: `${folder}/price.go`,
    text: valueIn(folder),
    importers: { 'app.go': borrowing('cli', `"shop.invalid/cli/${folder}"`, `${folder}.Value`) },
  }),
  routes: { cli: ROUTES },
  quick: [
    'route.any',
    'program',
    'sharedFixture',
    'import.byPath',
    'faultOnlyStaged',
    'switchBranch',
    'redBase',
    'note',
  ],
};

t.test('Go: every verdict is that of a fresh clone', needs('go'), async (t) => differential(t, go));
