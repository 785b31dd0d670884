# Says what the tests of each Go package can read, as lines for $SNUFF_READS, and prints the packages that have no pass.
# Its input is the listing of _go_without_pass, in go.sh.

function in_repo(folder) {
  return index(folder "/", root "/") == 1
}

function from_root(folder) {
  return folder == root ? "." : substr(folder, length(root) + 2)
}

function is_own(name) {
  return name in folders && in_repo(folders[name]) && from_root(folders[name]) !~ /(^|\/)vendor\//
}

# Through these, code can start a program or read Go sources.
function is_opaque(imports) {
  return imports ~ /\|(C|os\/exec|plugin|go\/(build|importer|parser)|golang\.org\/x\/(tools\/[^|]*|sys\/execabs))\|/
}

# Returns "all" if these files may read any other, "tree" if they may walk a folder, and otherwise "".
function reach_of(folder, files, imports,  names, count, file, line, reach) {
  if (is_opaque(imports)) return "all"
  for (count = split(imports, names, "|"); count > 0; count--) {
    if (names[count] in folders && !is_own(names[count]) && is_opaque(code_imports[names[count]])) return "all"
  }
  for (count = split(files, names, "|"); count > 0 && reach != "all"; count--) {
    if (names[count] == "") continue
    file = folder "/" names[count]
    while (reach != "all" && (getline line <file) > 0) {
      if (line ~ /^[ \t]*\/\//) continue
      if (index(line, "..")) gsub(/(\.\.\/|\.\.", *")+testdata/, "", line)
      if (line ~ /\.go["`]|["`]go\.(mod|work)|["`\/]\.\.["`\/]|StartProcess|ForkExec|(syscall|unix)\.Exec/) reach = "all"
      else if (line ~ /Dir\(.*Dir\(/) reach = "all"
      else if (line ~ /Walk(Dir)?\(|DirFS\(|ReadDir\(|Glob\(/) reach = "tree"
    }
    close(file)
  }
  return reach
}

function link(imports,  names, count) {
  for (count = split(imports, names, "|"); count > 0; count--) {
    if (!(names[count] in folders) || names[count] in linked) continue
    linked[names[count]] = 1
    queue[++queued] = names[count]
  }
}

# Files that are not Go count anyway, but an embedded folder may hold Go files too.
function note_embeds(part, folder, patterns,  names, count, name) {
  for (count = split(patterns, names, "|"); count > 0; count--) {
    name = names[count]
    if (name == "" || name ~ /^[^\/]*\*\.[a-fh-z][a-z]*$/) continue
    sub(/^all:/, "", name)
    sub(/\/.*/, "", name)
    print "tree", part, from_root(folder (name ~ /[*?[]|\.go$/ ? "" : "/" name)) >>reads
  }
}

function note_reads(name, part,  reach, at, other) {
  split("", linked)
  queued = 0
  link("|" name test_imports[name])
  reach = reach_of(folders[name], test_files[name], test_imports[name])
  for (at = 1; at <= queued; at++) {
    other = queue[at]
    link(code_imports[other])
    if (!is_own(other)) continue
    if (!(other in reaches)) reaches[other] = reach_of(folders[other], code_files[other], code_imports[other])
    # With no tests the package is only compiled, and nothing runs but cgo.
    if (test_files[name] == "" && code_imports[other] !~ /\|C\|/) continue
    if (reach != "all" && reaches[other] != "") reach = reaches[other]
  }
  if (reach == "all") {
    print "all", part >>reads
    return
  }
  print (reach == "tree" ? "tree" : "folder"), part, part >>reads
  for (at = 1; at <= queued; at++) {
    other = queue[at]
    if (!in_repo(folders[other])) continue
    if (other != name) print "folder", part, from_root(folders[other]), "(?<!_test\\.go)$" >>reads
    note_embeds(part, folders[other], embeds[other] (other == name ? "|" test_embeds[name] : ""))
  }
}

BEGIN {
  FS = OFS = "\t"
  root = ENVIRON["root"]
  reads = ENVIRON["SNUFF_READS"]
  while ((getline part <ENVIRON["SNUFF_PASSED"]) > 0) passed[part] = 1
}

$1 == "suite" { suite[++suite_size] = $2; next }
$1 == "asked" { asked[$2] = 1; next }

{
  # A package that is compiled again for a test has that test's name in brackets.
  gsub(/ \[[^]]*\.test\]/, "")
  if ($2 == $3 || $2 == $3 "_test") next
  folders[$2] = $4
  code_imports[$2] = $5
  test_imports[$2] = $6
  code_files[$2] = $7
  test_files[$2] = $8 == "|" ? "" : $8
  embeds[$2] = $9
  test_embeds[$2] = $10
}

END {
  for (position = 1; position <= suite_size; position++) if (!is_own(suite[position])) exit 1
  for (position = 1; position <= suite_size; position++) {
    name = suite[position]
    part = from_root(folders[name])
    print "found", part >>reads
    if (part in passed || !(name in asked)) continue
    print "ran", part >>reads
    note_reads(name, part)
    print name, part
  }
  print "tree", "", ".", "(?<!\\.go)$|(^|/)testdata/" >>reads
  # An edit of a build constraint can make a package of a folder.
  print "tree", "?", ".", "\\.go$" >>reads
}
