import { type Code, capturesIn, type Language, type Load, relativeImports } from './language.js';

// Each starts at its keyword and looks back, which scans several times as fast.
const FROM = /from(?<=^[ \t]*from)[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]+(\([^)]*\)|.*)/gm;
const IMPORT = /import(?:(?<=^[ \t]*import)[ \t]+([\w., \t]+)|(?:_module|orskip|__)\(\s*["']([\w.]+)["'])/gm;
/** `pytest_plugins` and Django's `INSTALLED_APPS` name modules in strings. */
const MODULE_LIST = /_(?:plugins|APPS)\s*\+?=\s*([[(][^\])]*|.*)/g;

/** As in `[sys.executable, "-m", "shop"]`. */
const RUN_MODULE = /-m["'],\s*["']([\w.]+)["']/g;

const SEARCH_PATH = /^(?:pythonpath|mypy_path|extraPaths|stubPath)\s*=\s*(\[[^\]]*|.*)/gm;

/** The settings that make a tool load another file. */
const LOADING_SETTING =
  /^(?:extend|(?:load-)?plugins|addopts|init-hook|pythonpath|mypy_path|extraPaths|stubPath)\s*=\s*(?:\[[^\]]*|.*)/gm;
/** A string in triple quotes. One that starts its line is a docstring, whose examples are not run. */
const LONG_STRING = /"""(?<=(^[ \t]*r?...)|)[\s\S]*?"""/gm;

function partRead(name: string, text: string, isOthers: boolean): string {
  if (/\.pyi?$/.test(name)) return text.replace(LONG_STRING, (whole, indent) => (indent === undefined ? whole : ''));
  return isOthers ? (text.match(LOADING_SETTING)?.join('\n') ?? '') : text;
}

/** The names in `a, b as c`. */
function namesIn(list: string): string[] {
  return capturesIn(list.replace(/#.*/g, ''), /(?:^|[,(])\s*([\w.]+)/g);
}

function loadsIn({ text, isSettings }: Code): Load[] {
  const slashed = (name: string): string => name.replaceAll('.', '/');
  const whole = [
    ...capturesIn(text, IMPORT).flatMap(namesIn),
    ...capturesIn(text, RUN_MODULE).map((name) => `${name}..__main__`),
    ...capturesIn(text, MODULE_LIST).flatMap((list) => capturesIn(list, /["']([\w.]+)["']/g)),
  ];
  const loads = whole.map((name): Load => ({ kind: 'module', text: slashed(name) }));
  for (const [, dots = '', module = '', names = ''] of text.matchAll(FROM)) {
    const start = dots ? `./${'../'.repeat(dots.length - 1)}` : '';
    const kind = dots ? 'import' : 'module';
    const inner = namesIn(names).map((name) => (module ? `//${name}` : name));
    for (const end of inner.length > 0 ? inner : ['']) loads.push({ kind, text: start + slashed(module) + end });
  }
  const folders = capturesIn(isSettings ? text : '', SEARCH_PATH).flatMap((list) => capturesIn(list, /([\w./-]+)/g));
  return [...loads, ...relativeImports(folders)];
}

export const python: Language = {
  stacks: ['python'],
  files: /\.pyi?$|^(?:pyproject\.toml|setup\.cfg|(?:tox|pytest|mypy)\.ini)$/,
  loadsIn,
  partRead,
  packageFile: '__init__.py',
  moduleFolders: ['.', 'src'],
  config:
    /^(?:(?:pyproject|uv|poetry|pdm|ty|\.?ruff|\.?pytest)\.toml|(?:uv|poetry|pdm)\.lock|setup\.cfg|(?:conftest|__init__)\.py|(?:tox|\.?pytest|\.?mypy)\.ini|pyrightconfig\.json|\.(?:python-version|flake8|coveragerc|isort\.cfg|style\.yapf)|\.?pylintrc)$/,
  loadedUnnamed: /(?:^|\/)(?:conftest|__init__)\.py$|\/migrations\/\w+\.py$/,
  variables: [
    ...['PYTEST_ADDOPTS', 'PYTEST_PLUGINS', 'PYTEST_DISABLE_PLUGIN_AUTOLOAD', 'DJANGO_SETTINGS_MODULE'],
    ...['PYTHONPATH', 'PYTHONOPTIMIZE', 'PYTHONWARNINGS', 'PYTHONHASHSEED', 'PYTHONUTF8', 'PYTHONDEVMODE'],
    ...['PYTHONSAFEPATH', 'MYPYPATH', 'PYLINTRC', 'COVERAGE_RCFILE', 'HYPOTHESIS_PROFILE', 'UV_PYTHON'],
  ],
  userSettings: ['.config/ruff/ruff.toml', '.config/black', '.config/mypy/config', '.mypy.ini', '.pylintrc'],
};
