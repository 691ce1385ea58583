#!/usr/bin/env bash
# Prints a line for each public thing of the C library, the scene format and the command. A release keeps
# this as tests/compat/VERSION/api.txt. It needs the targets carom_command and print_defaults.
# shellcheck source=tests/harness.sh
. "$(dirname "$0")/../harness.sh"
set -e

"${CC:-cc}" -E -dD "$top/include/carom/carom.h" | awk -f "$top/tests/compat/declarations.awk"
"$build/tests/print_defaults"

"$carom" schema --format markdown | awk -F' [|] ' '
    /^### Keys of / { object = $0; sub(/.* /, "", object) }
    /^[|] `/ {
        gsub(/^[|] |`/, "")
        if ($2 !~ /^"/) sub(/,.*/, "", $2) # a range may widen
        count = split($2, types, ", ")
        for (i = 1; i <= count; i++) print "key", object "." $1, types[i] ($3 == "" ? "" : " = " $3)
    }'

for name in $(commands); do
    echo "command $name"
    "$carom" "$name" --help | awk -v name="$name" '/^  -/ {
        count = split($2 ~ /[|]/ ? $2 : "", choices, "|")
        print "option", name, $1
        for (i = 1; i <= count; i++) print "option", name, $1, choices[i]
    }'
done
for rows in --every=0 --events; do
    echo "columns $(echo '{"carom": 1}' | "$carom" run - --time 0 $rows)"
done
