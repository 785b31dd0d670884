# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use go" gives a step.

# each_package go VERB [OPTION...] [-- PATH...]
# Runs the command on the packages that hold the paths, or on all of them.
each_package() (
  need go
  _split "$@"
  packages=$(eval "_go_packages $_paths") || exit
  if [ -z "$packages" ]; then
    echo 'No Go packages.'
    exit 0
  fi
  # A flag that the tests themselves define must follow the packages.
  if [ "$2" = test ]; then eval "$_command \$packages $_flags"; else eval "$_command $_flags \$packages"; fi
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
