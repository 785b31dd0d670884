# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use python" gives a step. Every checkout has an environment of its own, in .venv.

_python_root=$PWD _wanted_packages=''

# python_workspace FOLDER
# Says that the lockfile and .venv are in this folder, and not in the app's.
python_workspace() {
  _python_root=$(CDPATH='' cd -P -- "$1" && pwd)
}

# in_venv PROGRAM [ARGUMENT...]
# Runs the program with .venv active. Apart from uv, it must be installed there.
in_venv() (
  _activate_venv
  [ "$1" = uv ] || need "$VIRTUAL_ENV/bin/$1"
  "$@"
)

# python_test [SETTING...] pytest|unittest|django [OPTION...] [-- PATH...]
# Runs the tests under the paths, or all of them. The settings are:
#   --meter pytest-cov|coverage  what measures coverage, when it is asked for
#   --suite PATH                 where the tests are, when the runner would not find them
#   --recheck                    after a failure under the meter, a plain run decides
python_test() {
  _meter='' _suite='' _recheck=''
  while :; do
    case $1 in
      --meter) _meter=$2 && shift ;;
      --suite) _suite=$_suite$2$_newline && shift ;;
      --recheck) _recheck=yes ;;
      *) break ;;
    esac
    shift
  done
  _runner=$1
  shift
  case $_runner in
    pytest) _pytest "$@" ;;
    unittest) _test_by_module -m unittest "$@" ;;
    django) _test_by_module manage.py test "$@" ;;
    *) _fail 2 "$0: python_test runs pytest, unittest or django, and not $_runner" ;;
  esac
}

# uv_sync [OPTION...], poetry_install [OPTION...], pdm_install [OPTION...], pip_install [REQUIREMENT...]
# Each locks what the manifest asks for, upgrades nothing, and installs. Under --install a stale lockfile is an error.
uv_sync() (
  need uv
  cd "$_python_root" || exit
  unset VIRTUAL_ENV UV_PROJECT_ENVIRONMENT
  rm -f .venv/snuff-packages
  if is_frozen uv.lock; then uv sync --locked "$@"; else uv sync "$@"; fi
)

poetry_install() (
  need poetry
  rm -f .venv/snuff-packages
  unset VIRTUAL_ENV CONDA_PREFIX
  export POETRY_VIRTUALENVS_CREATE=true POETRY_VIRTUALENVS_IN_PROJECT=true POETRY_VIRTUALENVS_PATH="$PWD/.venv/none"
  version=$(poetry --version --no-ansi) || exit
  # Poetry 1 has no sync, and its lock upgrades everything unless it is told not to.
  case $version in
    *'version 1.'*) verb=install keep=--no-update && set -- --sync "$@" ;;
    *) verb=sync keep='' ;;
  esac
  [ "$_option" = --install ] || poetry lock --no-interaction ${keep:+"$keep"} || exit
  poetry "$verb" --no-interaction "$@"
)

pdm_install() (
  need pdm
  rm -f .venv/snuff-packages
  export PDM_IGNORE_ACTIVE_VENV=true PDM_USE_VENV=true PDM_VENV_IN_PROJECT=true PDM_VENV_WITH_PIP=true
  export PDM_CHECK_UPDATE=false
  if is_frozen pdm.lock; then pdm install --check "$@"; else pdm install "$@"; fi || exit
  pdm sync --clean-unselected "$@"
)

pip_install() {
  need python3
  [ -x .venv/bin/python ] || python3 -m venv .venv || return
  [ "$#" -gt 0 ] || { _remove_dropped /dev/null; return; }
  [ -x .venv/bin/pip ] || .venv/bin/python -m ensurepip --default-pip || return
  _log=$(mktemp) || return
  _status=0
  .venv/bin/python -m pip install --log "$_log" "$@" && _remove_dropped "$_log" || _status=$?
  rm -f "$_log"
  return "$_status"
}

# venv_install REQUIREMENT...
# After uv, Poetry or PDM has installed, adds what the checks need and no manifest declares.
venv_install() (
  cd "$_python_root" || exit
  if grep -q '^uv *=' .venv/pyvenv.cfg; then
    uv pip install --python .venv "$@" || exit
  else
    .venv/bin/python -m pip install "$@" || exit
  fi
  # They have just removed all else, so a fresh install would have each of these.
  for record in .venv/lib/*/site-packages/*.dist-info; do
    record=${record##*/}
    printf '%s\n' "${record%%-*}"
  done >.venv/snuff-packages
)

# pip removes nothing. So .venv/snuff-packages lists what a fresh install would have, by pip's log in $1, and a package
# goes when it leaves that list. One that was installed by hand has never been on it, and stays.
_remove_dropped() {
  _wanted_packages=$({
    printf '%s\n' "$_wanted_packages" pip
    .venv/bin/python -c 'import sys; sys.version_info < (3, 12) and print("setuptools")'
    sed -n 's/.*Requirement already satisfied: \([A-Za-z0-9_.-]*\).*/\1/p' "$1"
    sed -n 's/.*Successfully installed //p' "$1" | tr ' ' '\n' | sed 's/-[^-]*$//'
  } | tr '[:upper:]' '[:lower:]' | sed 's/[_.]/-/g' | sort -u | grep .)
  _dropped=$(grep -svxF -- "$_wanted_packages" .venv/snuff-packages) || :
  # shellcheck disable=SC2086 # one name on each line
  [ -z "$_dropped" ] || .venv/bin/python -m pip uninstall --yes $_dropped || return
  printf '%s\n' "$_wanted_packages" >.venv/snuff-packages
}

_activate_venv() {
  export VIRTUAL_ENV="$_python_root/.venv"
  export PATH="$VIRTUAL_ENV/bin:$PATH"
  unset UV_PROJECT_ENVIRONMENT
  need "$VIRTUAL_ENV/bin/python"
  # A folder that was installed as a copy would be checked as it was then. Have it read in place.
  grep -Ls '"editable": *true' "$VIRTUAL_ENV"/lib/*/site-packages/*.dist-info/direct_url.json | while IFS= read -r record; do
    grep -q dir_info "$record" || continue
    if grep -q '^uv *=' "$VIRTUAL_ENV/pyvenv.cfg"; then set -- uv; else set -- python -m; fi
    "$@" pip install --quiet --no-deps -e "$(sed -n 's/.*"url": *"\([^"]*\)".*/\1/p' "$record")" || exit
  done || exit
}

_pytest() (
  _activate_venv
  need "$VIRTUAL_ENV/bin/pytest"
  _split "$@"
  if [ -z "$_paths" ]; then
    eval "set -- $_command"
    set -f
    IFS=$_newline
    # pytest would collect the tests of nested apps and worktrees.
    for folder in $_left_out; do set -- "$@" "--ignore=$folder"; done
    for line in $(_git worktree list --porcelain); do
      case $line in "worktree $PWD"/*) set -- "$@" "--ignore=${line#worktree }" ;; esac
    done
    for path in $_suite; do set -- "$@" "$path"; done
    set +f
  else
    targets=''
    for reference in $_paths; do
      eval "path=$reference"
      if [ -d "$path" ] || [ "${path%.py}" != "$path" ]; then targets="$targets $reference"; fi
    done
    [ -n "$targets" ] || _no_python_tests
    eval "set -- $_command $targets"
  fi
  # The app's own minimum is for the whole suite.
  for plugin in "$VIRTUAL_ENV"/lib/*/site-packages/pytest_cov; do
    if [ -d "$plugin" ] && [ -n "$_paths$_flags" ]; then set -- --cov-fail-under=0 "$@"; fi
  done
  with_flags _run_python_tests -m pytest "$@" --
)

# For the runners that take the names of modules.
_test_by_module() (
  _activate_venv
  _split "$@"
  if [ -z "$_paths" ]; then
    eval "set -- $_command"
    [ -z "$_suite" ] || set -- "$@" discover -s "${_suite%"$_newline"}"
  else
    files=$(eval "_find_files '*.py' -- $_paths" && printf '%s\n' "$_files") || exit
    modules=$(printf '%s\n' "$files" | sed -nE '/\/test[^/]*\.py$|_test\.py$/s/^\.\/(.*)\.py$/\1/p' | tr / .)
    [ -n "$modules" ] || _no_python_tests
    set -f
    IFS=$_newline
    eval "set -- $_command \$modules"
  fi
  with_flags _run_python_tests "$@" --
)

_no_python_tests() {
  echo 'No Python tests among these paths.'
  exit 0
}

_run_python_tests() {
  status=0
  if [ -z "$_meter" ] || [ -z "${SNUFF_COVERAGE-}" ]; then
    python "$@" || status=$?
  else
    _measure_python "$@" || status=$?
    if [ "$status" -eq 1 ] && [ -n "$_recheck" ]; then
      status=0
      python "$@" || status=$?
    fi
  fi
  [ "$status" -eq 5 ] || return "$status"
  echo 'snuff: no tests'
}

_measure_python() (
  need "$VIRTUAL_ENV/bin/coverage"
  data=$(mktemp -d) || exit
  export COVERAGE_FILE="$data/data"
  status=0
  if [ "$_meter" = pytest-cov ]; then
    shift 2
    python -m pytest --cov=. --cov-branch --cov-fail-under=0 --cov-report="lcov:$data/lcov" "$@" || status=$?
  else
    coverage run --branch --source=. "$@" || status=$?
    # Under some settings each process writes a file of its own.
    [ -f "$COVERAGE_FILE" ] || coverage combine --quiet || [ "$status" -ne 0 ] || status=2
    coverage lcov --quiet --ignore-errors --fail-under=0 -o "$data/lcov" || [ "$status" -ne 0 ] || status=2
  fi
  [ ! -f "$data/lcov" ] || cat "$data/lcov" >>"$SNUFF_COVERAGE" || status=2
  rm -rf "$data"
  exit "$status"
)
