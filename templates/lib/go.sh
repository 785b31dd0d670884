# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use go" gives a step.

_go_patterns=''

# go_packages PATTERN...
# Keeps each_package to the packages that match, such as ./pkg/...
go_packages() {
  _go_patterns=$(printf '%s\n' "$@")
}

# each_package go VERB [OPTION...] [-- PATH...]
# Runs the command on the packages that hold the paths, or on all of them. Tests also run in the packages that those
# can affect, and never come from Go's cache, which knows nothing of the programs that a test starts.
each_package() (
  need go
  _split "$@"
  packages=$(eval "_go_packages $_paths") || exit
  if [ -n "$packages" ] && [ "$2" = test ] && eval "_any_go_source $_paths"; then
    packages=$(_go_affected "$packages") || exit
  fi
  if [ -n "$_go_patterns" ]; then
    wanted=$(IFS=$_newline && set -f && eval 'go list -e $_go_patterns') || exit
    packages=$(printf '%s\n' "$packages" | grep -xF -- "$wanted") || :
  fi
  if [ -z "$packages" ]; then
    echo 'No Go packages.'
    exit 0
  fi
  if [ "$2" = test ]; then
    case " $* " in *' -count'* | *' --count'*) count='' ;; *) count=-count=1 ;; esac
    # A flag that the tests themselves define must follow the packages.
    eval "$_command $count \$packages $_flags"
  else
    eval "$_command $_flags \$packages"
  fi
)

# go_download [--workspace]
# Tidies go.mod, unless the step was called with --install, and downloads what it names.
go_download() {
  need go
  if [ "${1-}" = --workspace ]; then
    # Tidying looks at this module alone, so it cannot find what the workspace's other modules provide.
    [ "$_option" = --install ] || go mod tidy -e || return
    go list -e -deps -test ./... >/dev/null
  elif [ -f vendor/modules.txt ]; then
    [ "$_option" = --install ] || { go mod tidy && go mod vendor; }
  else
    [ "$_option" = --install ] || go mod tidy || return
    go mod download
  fi
}

_go_packages() {
  [ "$#" -gt 0 ] || set -- .
  for path; do
    shift
    case $path in
      */testdata/* | */vendor/*) ;;
      *.go) set -- "$@" "${path%/*}" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path/..." ;;
    esac
  done
  [ "$#" -gt 0 ] || return 0
  # A folder whose files are all for other platforms is no package here.
  has_code='or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles .InvalidGoFiles'
  listed=$(go list -e -f "{{if $has_code}}{{.ImportPath}}{{end}}" "$@") || return
  printf '%s\n' "$listed" | sed /node_modules/d
}

_any_go_source() {
  for path; do
    case $path in *_test.go) ;; *) return 0 ;; esac
  done
  return 1
}

# Prints the packages in $1, those that import them, and those whose tests do or may start them as a program.
_go_affected() {
  # Each line has three fields: the package, all that it depends on, and what its tests import.
  format='{{.ImportPath}}|{{join .Deps " "}}|{{join .TestImports " "}} {{join .XTestImports " "}}'
  listed=$(go list -e -f "$format" ./...) || return
  printf '%s\n' "$listed" | changed=$1 awk -F '|' '
    function meets(list, set,  names, count) {
      for (count = split(list, names, " "); count > 0; count--) if (names[count] in set) return 1
    }
    BEGIN { for (count = split(ENVIRON["changed"], names, "\n"); count > 0; count--) affected[names[count]] = 1 }
    $1 !~ /node_modules/ { tests[$1] = $3; if (meets($2, affected)) affected[$1] = 1 }
    END {
      for (name in tests) if (!(name in affected) && (meets(tests[name], affected) || tests[name] ~ /os\/exec/)) print name
      for (name in affected) print name
    }
  ' | sort
}
