// A uv workspace with Ruff, mypy and pytest, against the commands of its own CI.
import { CUSTOMER, FIELD, LIMIT } from './edits.js';
import { feeOf } from './model.js';

const IDNA_VERSIONS = Array.from({ length: 9 }, (_, at) => `3.${at + 2}`);
const CHECKS = ['uv run ruff format --check .', 'uv run ruff check .', 'uv run mypy packages', 'uv run pytest'];
const INSTALL = 'uv sync --all-packages --quiet';

const dirOf = ({ name }) => `packages/${name}`;
const sourcePath = ({ owner, noun }) => `${dirOf(owner)}/src/shop_${owner.name}/${noun}.py`;
const testPath = ({ owner, noun }) => `${dirOf(owner)}/tests/test_${owner.name}_${noun}.py`;
const indexOf = (owner) => `${dirOf(owner)}/src/shop_${owner.name}/__init__.py`;
const feeName = ({ owner, noun }) => `${owner.name}_${noun}_fee`;
const importOf = (module) => `from shop_${module.owner.name}.${module.noun} import ${feeName(module)}`;

function source(module) {
  const { owner, title, rate, uses } = module;
  const imports = uses.map((used) =>
    used.owner === owner ? importOf(used) : `from shop_${used.owner.name} import ${feeName(used)}`,
  );
  const usesIdna = owner.name === 'web' && module.at === 0;
  const head = ['from dataclasses import dataclass', ...(usesIdna ? ['import idna'] : []), ...imports].join('\n');
  return `${head}${usesIdna ? '\n\nHOST = idna.encode("shop.invalid")' : ''}


@dataclass
class ${title}:
    customer: str
    cents: int
    ${FIELD}: str = ""


def parse(line: str) -> ${title}:
    customer, amount = line.split(",")
    return ${title}(customer.strip(), int(amount))


def ${feeName(module)}(cents: int) -> int:
    if cents > ${LIMIT}:
        raise OverflowError("the amount is over the limit")
    fee = cents * ${rate}
${uses.map((used) => `    fee += ${feeName(used)}(cents)\n`).join('')}    return fee % 1000


def totals(lines: list[str]) -> dict[str, int]:
    owed: dict[str, int] = {}
    for entry in map(parse, lines):
        amount = entry.cents + ${feeName(module)}(entry.cents)
        owed[entry.customer] = owed.get(entry.customer, 0) + amount
    return owed
`;
}

const test = (module) => `import pytest

from shop_${module.owner.name} import ${module.noun}


def test_reads_a_line() -> None:
    assert ${module.noun}.parse("${CUSTOMER}, 250").cents == 250


def test_refuses_a_large_amount() -> None:
    with pytest.raises(OverflowError):
        ${module.noun}.totals(["ada,5000000"])


def test_adds_up_a_long_statement() -> None:
    owed = ${module.noun}.totals(["ada,2507"] * 50_000)
    assert owed == {"ada": ${50_000 * (2507 + feeOf(module, 2507))}}
`;

const manifest = ({ name, needs }) => `[project]
name = "shop-${name}"
version = "1.0.0"
requires-python = ">=3.10"
dependencies = ${JSON.stringify([...needs.map((one) => `shop-${one.name}`), ...(name === 'web' ? [`idna==${IDNA_VERSIONS[0]}`] : [])])}

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
`;

const rootManifest = (owners) => `[dependency-groups]
dev = ["mypy", "pytest", "ruff"]

[tool.uv.workspace]
members = ["packages/*"]

[tool.uv.sources]
${owners.map(({ name }) => `shop-${name} = { workspace = true }\n`).join('')}
[tool.ruff.lint]
select = ["E4", "E7", "E9", "F", "B"]

[tool.mypy]
strict = true
`;

export const PYTHON = {
  needs: ['uv'],
  shape: { core: [14], money: [14, 'core'], web: [14, 'core', 'money'], api: [14, 'money'], cli: [14, 'core'] },
  app: 'web',
  library: 'money',
  dirOf,
  sourcePath,
  testPath,
  rootFiles: (owners) => ({ 'pyproject.toml': rootManifest(owners), '.gitignore': '.venv\n__pycache__\n.*_cache\n' }),
  packageFiles: (owner) => ({
    [`${dirOf(owner)}/pyproject.toml`]: manifest(owner),
    [`${dirOf(owner)}/src/shop_${owner.name}/py.typed`]: '',
    [indexOf(owner)]: owner.isLibrary
      ? owner.modules.map((one) => `${importOf(one)} as ${feeName(one)}\n`).join('')
      : '',
  }),
  moduleFiles: (module) => ({ [sourcePath(module)]: source(module), [testPath(module)]: test(module) }),
  install: INSTALL,
  format: 'uv run ruff format .',
  ci: [INSTALL, ...CHECKS],
  dependency: {
    manifest: 'packages/web/pyproject.toml',
    pattern: /(?<=idna==)[\d.]+/,
    versions: IDNA_VERSIONS,
    fetch: (version) => `uv pip install --quiet idna==${version}`,
  },
  rival: () => ({
    name: "the repo's own commands",
    argv: ['sh', '-c', CHECKS.join(' && ')],
    ranSomething: /\d+ passed/,
  }),
  goals: { total: 2 },
};
