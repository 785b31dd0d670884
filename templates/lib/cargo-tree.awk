# Turns the output of cargo tree into lines with tabs:
#   member FOLDER NAME@VERSION    a package that the command tests
#   needs MEMBER FOLDER           a package in the repo that its tests are built from
#   edge FROM KIND TO             a dependency, with the features of both
# Folders are from the repo root.

function folder_of(package,  folder) {
  if (!index(package, " (/")) return ""
  folder = substr(package, index(package, " (/") + 2)
  sub(/\)\|[^|]*$/, "", folder)
  return folder == root ? "." : index(folder, root "/") == 1 ? substr(folder, length(root) + 2) : ""
}

function note_needs(member,  queue, queued, seen, at, names, count) {
  queue[queued = 1] = member
  seen[member] = 1
  for (at = 1; at <= queued; at++) {
    if (folder_of(queue[at]) != "") print "needs", folder_of(member), folder_of(queue[at])
    count = split(uses[queue[at]] (at == 1 ? tests_use[member] : ""), names, "\t")
    for (; count > 1; count--) if (!seen[names[count]]++) queue[++queued] = names[count]
  }
}

BEGIN { OFS = "\t"; root = ENVIRON["root"] }

NF {
  match($0, /^[-|` ]*/)
  depth = RLENGTH / 4
  package = substr($0, RLENGTH + 1)
  if (package ~ /^\[/) { kinds[depth] = package; next }
  sub(/ \(\*\)$/, "", package)
  above[depth] = package
  kinds[depth] = ""
  if (depth == 0) {
    if (folder_of(package) == "") exit 1
    members[package] = 1
    print "member", folder_of(package), $1 "@" substr($2, 2)
    print "edge", "", "", package
    next
  }
  from = above[depth - 1]
  print "edge", from, kinds[depth - 1], package
  if (kinds[depth - 1] ~ /dev/) tests_use[from] = tests_use[from] "\t" package
  else uses[from] = uses[from] "\t" package
}

END { for (member in members) note_needs(member) }
