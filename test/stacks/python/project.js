export const PACKAGED = '\n[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n';

export function pyproject(name, { dev = ['pytest', 'pytest-cov', 'ruff'], dependencies = [], rest = '' } = {}) {
  const groups = dev.length > 0 ? `\n[dependency-groups]\ndev = ${JSON.stringify(dev)}\n` : '';
  return `[project]\nname = "${name}"\nversion = "0.1.0"\nrequires-python = ">=3.11"\ndependencies = ${JSON.stringify(dependencies)}\n${groups}${rest}`;
}

export const PAY = 'def fee(amount):\n    return amount + 1\n';
export const testOf = (module) => `from ${module} import fee\n\n\ndef test_fee():\n    assert fee(1) == 2\n`;

/** The code and tests of a package named `name`, in `dir`. */
export const code = (dir, name) => ({
  [`${dir}/${name}/__init__.py`]: '',
  [`${dir}/${name}/pay.py`]: PAY,
  [`${dir}/tests/test_pay.py`]: testOf(`${name}.pay`),
});

/** A `prepare` that writes the lockfile in each folder. */
export const lockWith =
  (manager, ...dirs) =>
  (repo) => {
    for (const cwd of dirs) {
      const { status, output } = repo.run(manager, ['lock'], { cwd });
      if (status !== 0) throw new Error(output);
    }
  };
