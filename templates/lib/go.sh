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
  eval "_go_read_flags $_command $_flags"
  packages=$(eval "_go_packages $_paths") || exit
  if [ -n "$packages" ] && [ "$2" = test ] && eval "_any_go_source $_paths"; then
    packages=$(_go_affected "$packages") || exit
  fi
  packages=$(_go_wanted "$packages") || exit
  if [ -z "$packages" ]; then
    echo 'No Go packages.'
    exit 0
  fi
  if [ "$2" = test ]; then
    case " $* " in *' -count'* | *' --count'*) count='' ;; *) count=-count=1 ;; esac
    # A flag that the tests themselves define must follow the packages.
    runner=''
    if [ -n "${SNUFF_READS-}" ]; then
      use packages
      parts=$(_go_without_pass "$packages") || exit
      packages=$(printf '%s\n' "$parts" | cut -f 1) runner="_go_test_parts \"\$parts\""
      _exit_if_none_due "$packages"
    fi
    eval "$runner $_command $count \$packages $_flags"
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

# Sets $build_flags to those that decide which files and packages are built, and $has_opaque_flag if go list cannot tell.
_go_read_flags() {
  build_flags='' has_opaque_flag='' previous=''
  for word; do
    case $previous in -tags | -mod) word=$previous=$word ;; esac
    case $word in --*) word=${word#-} ;; esac
    case $word in
      -tags=*' '*) build_flags="$build_flags $(printf %s "$word" | tr ' ' ,)" ;;
      -tags=* | -mod=* | -race | -race=* | -msan | -asan) build_flags="$build_flags $word" ;;
    esac
    previous=$word
  done
  case " $* ${GOFLAGS-} " in
    *-overlay* | *-modfile* | *-coverpkg* | *-exec* | *-toolexec* | *' -C'[\ =]* | *' -c '*) has_opaque_flag=yes ;;
  esac
}

_go_list() {
  # shellcheck disable=SC2086 # each flag is one word
  go list -e $build_flags "$@"
}

# Prints those of the packages in $1 that go_packages allows.
_go_wanted() {
  [ -n "$_go_patterns" ] || { printf '%s\n' "$1" && return; }
  wanted=$(IFS=$_newline && set -f && eval 'set -- $_go_patterns' && IFS=' ' && _go_list -find "$@") || return
  printf '%s\n' "$1" | grep -xF -- "$wanted" || :
}

# Prints those of the packages in $1 that have no pass, each with its folder, and tells the runtime what they read.
_go_without_pass() {
  suite=$1
  [ -z "$_paths" ] || { suite=$(_go_packages) && suite=$(_go_wanted "$suite"); } || exit
  fields='{{.ImportPath}}\t{{.ForTest}}\t{{.Dir}}\t|{{join .Imports "|"}}|\t|{{join .TestImports "|"}}|{{join .XTestImports "|"}}|'
  fields=$fields'\t{{join .GoFiles "|"}}\t{{join .TestGoFiles "|"}}|{{join .XTestGoFiles "|"}}'
  fields=$fields'\t{{join .EmbedPatterns "|"}}\t{{join .TestEmbedPatterns "|"}}|{{join .XTestEmbedPatterns "|"}}'
  # shellcheck disable=SC2086 # import paths hold no spaces
  if [ -z "$has_opaque_flag" ] && ! _has_links_to go &&
    listed=$(_go_list -deps -test -f "$(printf '{{if not .Standard}}package\t%b{{end}}' "$fields")" $suite) &&
    due=$({ printf 'suite\t%s\n' $suite && printf 'asked\t%s\n' $1 && printf '%s\n' "$listed"; } |
      _library_awk go-reads); then
    printf '%s\n' "$due"
  else
    printf '%s\n' "$1"
    _note_reads_everything
  fi
}

# Takes the lines of _go_without_pass and a go test command. Runs that, and notes the packages that pass though another fails.
_go_test_parts() {
  pairs=$1 reads=$SNUFF_READS log=$(mktemp) || return
  shift
  # A test may run a step of its own.
  unset SNUFF_READS SNUFF_PASSED
  { status=0 && "$@" || status=$?; echo "$status" >"$log.status"; } | tee "$log"
  read -r status <"$log.status" || status=2
  printf '%s\n' "$pairs" | awk -F '\t' '
    NR == FNR { parts[$1] = $2; next }
    { split($2, words, " ") }
    /^(ok|\?) +\t/ { passed[words[1]] = 1 }
    /^FAIL\t/ { failed[words[1]] = 1 }
    END { for (name in passed) if (parts[name] != "" && !(name in failed)) print "passed\t" parts[name] }
  ' - "$log" >>"$reads"
  rm -f "$log" "$log.status"
  return "$status"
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
  listed=$(_go_list -find -f "{{if $has_code}}{{.ImportPath}}{{end}}" "$@") || return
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
  listed=$(_go_list -f "$format" ./...) || return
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
