# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use ruby" gives a step.

# need_gems [GEM...]
# Installs what the bundle lacks. Ends the step, with advice, when one of these gems is not in it.
need_gems() {
  need bundle Ruby
  bundle check >/dev/null || bundle install || exit
  _lockfile=${BUNDLE_GEMFILE:-Gemfile}.lock
  for _gem; do
    [ ! -f "$_lockfile" ] || grep -q "^    $_gem (" "$_lockfile" ||
      _fail 127 "$_gem is not in the Gemfile. Run: bundle add $_gem --group development,test"
  done
}

# bundle_install
# Locks what the Gemfile asks for, upgrades nothing, and installs. Under --install, a committed lockfile must be current.
bundle_install() {
  need bundle Ruby
  if [ "$_option" != --install ]; then
    bundle install
  elif [ -n "$(_git ls-files -- "${BUNDLE_GEMFILE:-Gemfile}.lock" 2>/dev/null)" ]; then
    # "bundle check" passes on a stale lockfile, even when frozen.
    BUNDLE_FROZEN=true bundle install || _fail $? "If Gemfile.lock is out of date, run bin/dependencies"
  else
    need_gems
  fi
}

# ruby_test [-w] RUNNER... [-- PATH...]
# Runs the tests under the paths, or all of them, with rspec, minitest or test-unit. -w turns Ruby's warnings on.
ruby_test() (
  _each_runner _plain_ruby "$@"
)

# rails_test [--prepare-db] [--warnings=changed_files|none] [-w] RUNNER... [-- PATH...]
# The same for a Rails app. It leaves out system tests, and fails on a warning about the app's own code,
# or only on one about its changed files, or on none.
# shellcheck disable=SC2030 # _rails_ruby reads _warned_about in this same subshell.
rails_test() (
  if [ "$1" = --prepare-db ]; then
    shift
    # This fails until the first migration has written a schema.
    if [ -f db/schema.rb ] || [ -f db/structure.sql ]; then rails_task db:test:prepare || exit; fi
  fi
  _warned_about=$PWD/
  case $1 in
    --warnings=none) _warned_about='' && shift ;;
    --warnings=changed_files)
      _warned_about=$(changed_files) || exit
      shift
      ;;
  esac
  _enter_rails
  _each_runner _rails_ruby "$@"
)

# rails_task TASK...
# Runs a task in the test environment.
rails_task() (
  _enter_rails
  need_gems
  bundle exec rails "$@"
)

_enter_rails() {
  export RAILS_ENV=test DISABLE_SPRING=1
}

_each_runner() {
  launch=$1 warnings='' shared=''
  shift
  if [ "$1" = -w ]; then warnings=-w && shift; fi
  need_gems
  [ "${2:---}" = -- ] || shared=--shared
  _split "$@"
  for runner; do
    [ "$runner" != -- ] || break
    eval "$launch $shared \"\$runner\" $_paths -- $_flags" || exit
  done
}

_plain_ruby() {
  ruby ${warnings:+"$warnings"} "$REPO_ROOT/bin/_lib/test.rb" "$@"
}

# Warnings about gems are dropped.
# shellcheck disable=SC2031
_rails_ruby() {
  errors=$(mktemp) || return
  status=0
  _plain_ruby --rails "$@" 2>"$errors" || status=$?
  root=$PWD places=$_warned_about awk '
    function is_watched(  count, list) {
      for (count = split(ENVIRON["places"], list, "\n"); count > 0; count--) {
        if (list[count] ~ /^\./) list[count] = ENVIRON["root"] substr(list[count], 2) ":"
        if (index($0, list[count])) return 1
      }
    }
    /: warning: |DEPRECATION WARNING/ && is_watched() && !/^[^ ]*\/gems\/|\/bin\/_lib\// { own = 1; print; next }
    !/^[^ ]+: warning: / { print }
    END { if (own) print "error: warnings in the code of this app fail its tests"; exit own }
  ' "$errors" >&2 || status=1
  rm -f "$errors"
  return "$status"
}
