# shellcheck shell=sh
# What "use ios" gives a step.

# find_simulator DEVICE
# Prints $SIMULATOR, or else the id of the simulator of this kind that has the newest system, which is listed last.
find_simulator() {
  _simulator=${SIMULATOR:-$(xcrun simctl list devices available | grep "$1" | grep -oE '[0-9A-F-]{36}' | tail -n 1)}
  if [ -z "$_simulator" ]; then
    printf 'no %s simulator. Add one in Xcode, then run this again\n' "$1" >&2
    return 1
  fi
  printf '%s\n' "$_simulator"
}

# xcode_test DEVICE OPTION...
# Runs xcodebuild test on a simulator of this kind, such as iPhone, or on this Mac when DEVICE is Mac.
xcode_test() (
  need xcodebuild Xcode
  device=$1
  shift
  if [ "$device" = Mac ]; then
    set -- "$@" -destination platform=macOS CODE_SIGNING_ALLOWED=NO
  else
    simulator=$(find_simulator "$device") || exit
    set -- "$@" -destination "id=$simulator"
  fi
  results=.build/tests.xcresult
  mkdir -p .build && rm -rf "$results" || exit
  with_flags xcodebuild test "$@" -enableCodeCoverage YES -resultBundlePath "$results" || exit

  [ -n "${SNUFF_COVERAGE-}" ] || exit 0
  xcrun xccov view --archive "$results" >.build/coverage.txt || exit
  awk '
    /^\/.*:$/ { if (open++) print "end_of_record"; print "SF:" substr($0, 1, length($0) - 1) }
    /^ *[0-9]+: [0-9]/ { print "DA:" ($1 + 0) "," $2 }
    END { if (open) print "end_of_record"; else { print "xccov measured no file" >"/dev/stderr"; exit 1 } }
  ' .build/coverage.txt >>"$SNUFF_COVERAGE"
)
