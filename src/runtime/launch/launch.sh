# Starts the runtime. Sourced by bin/_dispatch and bin/snuff, which set $bin.
# shellcheck shell=sh disable=SC2034,SC2094,SC2154,SC2276,SC3013

# A hook manager, under a graphical client, starts us without the PATH that has the project's tools.
case "${1-} ${2-} ${3-}" in 'dispatch hook pre-'*)
  snuff_saved=$bin/../.git/@SAVED_PATH_FILE@
  [ -d "$bin/../.git" ] || snuff_saved=$(git -C "$bin/.." rev-parse --git-common-dir)/@SAVED_PATH_FILE@
  @USE_SAVED_PATH@
  ;;
esac

if ! command -v node >/dev/null 2>&1; then
  echo "node is not on PATH. Install Node 20 or newer, then run this again" >&2
  exit 2
fi

# Git looks at the files while Node starts. The runtime picks the output up from descriptors 4 and 5,
# and tells from descriptor 3 whether the index has been replaced since.
snuff_started=
snuff_memo=$bin/../.snuff/memo
snuff_git=$bin/../.git
if [ -f "$snuff_git" ] && read -r _ snuff_git <"$bin/../.git"; then
  case $snuff_git in /*) ;; *) snuff_git=$bin/../$snuff_git ;; esac
fi
snuff_ask_git() {
  unset @REPO_LOCAL_VARIABLES@
  if @OWN_CALL_VARIABLE@=1 git -C "$bin/.." @GIT_OPTIONS@ "$@"; then printf '\0ok'; else printf '\0no'; fi
}
if [ -w "$snuff_memo" ] && [ -r "$snuff_git/index" ]; then
  exec 3<"$snuff_git/index" 6>"$snuff_memo/$$.status" 4<"$snuff_memo/$$.status"
  snuff_ask_git @STATUS_ARGS@ >&6 2>/dev/null &
  snuff_started=status
  if ! [ "$snuff_memo/listing" -nt "$snuff_git/index" ]; then
    exec 6>"$snuff_memo/$$.listing" 5<"$snuff_memo/$$.listing"
    snuff_ask_git @LISTING_ARGS@ >&6 2>/dev/null &
    snuff_started="$snuff_started listing"
  fi
  exec 6>&-
  snuff_started="$$ $snuff_started"
fi

# Reading extra certificates doubles the time that Node takes to start, and only the stop hook can need them.
if [ -n "${NODE_EXTRA_CA_CERTS-}" ] && [ "${1-} ${2-}" != 'hook stop' ]; then
  export SNUFF_CA_CERTS="$NODE_EXTRA_CA_CERTS"
  unset NODE_EXTRA_CA_CERTS
fi

# The runtime is read as CommonJS, whatever "type" the nearest package.json gives. With no filename, require does
# not parse that file either, which it could not do when it has comments.
exec node -e '
@LOAD_AS_COMMONJS@
@REFUSE_WINDOWS@
module.filename = null;
var args = process.argv.slice(1);
if (parseInt(process.versions.node) >= 20) require(path.resolve(args[0], "_runtime/main")).launched(module.children[0], args);
else console.error("This is Node " + process.version + ". Install Node 20 or newer, then run this again"), process.exit(2);
' -- "$bin" "$snuff_started" "$@"
