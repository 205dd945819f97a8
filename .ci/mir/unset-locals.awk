# Reads rustc's MIR, and fails if a function reads a `bool` that it never sets.
#
# rustc 1.95.0 and 1.96.0 can delete a comparison whose result is still in use: it takes a function that compares with a constant,
# uses the result as a number and returns it, inlined into a caller that branches on it. Only optimised builds are
# affected, and they go wrong in silence. To mend a finding, branch on the result inside that function.

/^(fn|const|static) / { name = $0; split("", unset); split("", read) }
/^ +let (mut )?_[0-9]+: bool;/ { match($0, /_[0-9]+/); unset[substr($0, RSTART, RLENGTH)] = 1 }
/^ +_[0-9]+ = / { delete unset[$1] }
/^ +[^ ].*(copy|move|&mut|&raw mut) _[0-9]/ {
  line = $0
  while (match(line, /(copy|move|mut) _[0-9]+/)) {
    split(substr(line, RSTART, RLENGTH), use, " ")
    if (use[1] == "mut") delete unset[use[2]]; else read[use[2]] = 1
    line = substr(line, RSTART + RLENGTH)
  }
}
/^}/ {
  for (local in unset) if (local in read) { print FILENAME ": " local " is read but never set in " name; failed = 1 }
  split("", unset)
}
END { exit failed }
