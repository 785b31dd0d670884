# Says what the tests of each Cargo member can read, as lines for $SNUFF_READS.
# Its input comes from _cargo_reads, in rust.sh: the members that are due, what each needs, and then the lines of source to look at.
# It prints the members whose tests may start a program.

function within(path, folder) {
  return folder == "." || index(path "/", folder "/") == 1
}

function crate_of(path) {
  while (sub(/\/[^\/]*$/, "", path)) if (path in crates) return path
  return "."
}

function start_of(folder) {
  if (folder == ".") return ""
  gsub(/[][\\^$.*+?(){}|]/, "\\\\&", folder)
  return folder "/"
}

# Only the crate's own tests compile what is in its tests, benches and examples.
function mark(habit, file,  crate) {
  crate = crate_of(file)
  habits[crate, habit, "own"] = 1
  if (substr(file, crate == "." ? 1 : length(crate) + 2) !~ /^(tests|benches|examples)\//) habits[crate, habit, "needed"] = 1
}

function tree_pattern(crate, role,  other, skipped) {
  if ((crate, "browses", role) in habits) return ""
  skipped = role == "own" ? "$" : start_of(crate) "(tests|benches|examples)/"
  for (other in crates) if (other != crate && within(other, crate)) skipped = skipped "|" start_of(other)
  return "^(?!" skipped ")"
}

BEGIN { FS = OFS = "\t"; reads = ENVIRON["SNUFF_READS"] }

$1 == "due" { due[$2] = 1; print "ran", $2 >>reads; next }

$1 == "needs" {
  crates[$3] = 1
  if ($2 in due) { members[++pairs] = $2; needed[pairs] = $3 }
  next
}

{
  file = $1
  line = substr($0, length(file) + 2)
}

file ~ /Cargo\.toml$/ {
  if (line ~ /\.rs["']/ && line !~ /["'](\.\/)?((src|tests|benches|examples)\/[^.]*|[^\/]*)\.rs["']/) mark("climbs", file)
  next
}

line ~ /process/ { has_process[file] = 1 }
line ~ /Command|process::\*/ { has_command[file] = 1 }
line ~ /CARGO_MANIFEST_DIR|current_dir|file!/ { has_place[file] = 1 }
line ~ /\.(parent|ancestors|pop)\(\)/ { has_parent[file] = 1 }
line ~ /CARGO_BIN_EXE|current_exe|(assert_cmd|trycmd|snapbox|escargot|duct|xshell|subprocess|cmd_lib|rexpect|cargo_metadata)::/ {
  mark("starts", file)
}
line ~ /[."]rs"|read_dir|WalkDir|glob!?\(|include_dir/ { mark("browses", file) }

{
  if (file in has_process && file in has_command) mark("starts", file)
  if (file in has_place && file in has_parent) mark("climbs", file)
  # Files that are not Rust count anyway.
  gsub(/"[^" ]*\.([a-qs-z][a-z0-9]*)"/, "", line)
  if (line ~ /["\/]\.\.["\/]|WORKSPACE_(DIR|ROOT)|(project|workspace)_root/) mark("climbs", file)
}

END {
  for (at = 1; at <= pairs; at++) {
    member = members[at]
    crate = needed[at]
    role = member == crate ? "own" : "needed"
    if ((crate, "starts", role) in habits) print member
    if ((crate, "starts", role) in habits || (crate, "climbs", role) in habits) print "all", member >>reads
    else print "tree", member, crate, tree_pattern(crate, role) >>reads
  }
  print "tree", "", ".", "(?<!\\.rs)$" >>reads
}
