import type { Lookup } from './graph.js';

/** The tools that steps start, their plugins, and stubs. A lockfile does not list entry points. */
const IMPLICIT =
  /pytest|flake8|pylint|mypy|pyright|^types-|-stubs$|^(?:ruff|black|isort|yapf|autopep8|ty|pyrefly|coverage|setuptools|anyio|hypothesis|faker|typeguard|jaxtyping|ddtrace|langsmith|logfire|time-machine|requests-mock|respx|pyfakefs|inline-snapshot|dash)$/;

/** The usual part of the standard library. An import of any other part makes the whole lockfile count. */
const STANDARD = new Set(
  `__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar codecs collections
  concurrent configparser contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib doctest email enum
  errno fcntl fnmatch fractions functools gc getpass gettext glob graphlib gzip hashlib heapq hmac html http importlib
  inspect io ipaddress itertools json keyword locale logging lzma math mimetypes multiprocessing numbers operator os
  pathlib pickle pkgutil platform posixpath pprint queue random re resource runpy secrets select shlex shutil signal site
  smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap
  threading time timeit tokenize tomllib traceback tracemalloc types typing unicodedata unittest urllib uuid warnings
  wave weakref webbrowser wsgiref xml zipfile zlib zoneinfo`.split(/\s+/),
);

const MODULES: Record<string, string> = {
  pillow: 'PIL',
  beautifulsoup4: 'bs4',
  'scikit-learn': 'sklearn',
  attrs: 'attr',
  protobuf: 'google',
  pytest: '_pytest',
};

/** A lockfile does not list a package's modules. They are mostly its name, less `py`, or the first word of that. */
function importsOf(name: string): string[] {
  const stems = [name, name.replace(/^py(?:thon-)?|-?py(?:thon)?$/, '')];
  return [MODULES[name] ?? name, ...stems.flatMap((stem) => [stem.replaceAll('-', '_'), stem.replace(/-.*/, '')])];
}

export const venvLookup: Lookup = {
  isHoisted: () => true,
  // A package that depends on pytest extends it.
  isImplicit: (name, { needs }) => IMPLICIT.test(name) || needs.has('pytest'),
  importsOf,
  wordsOf: () => [],
  mustResolve: ({ imports }) => imports.filter((name) => !STANDARD.has(name)),
};
