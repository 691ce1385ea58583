# Reads the preprocessed public headers, and prints a line for each thing that they declare. A field's
# line has its place in its struct. Parameters lose their names, which callers do not depend on.

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    sub(/^ /, "", text)
    sub(/ $/, "", text)
    gsub(/ ?[a-z_0-9]+,/, ",", text)
    gsub(/\(void\)/, "()", text)
    gsub(/ ?[a-z_0-9]+\)$/, ")", text)
    return text
}

function print_fields(struct, body,    lines, count, i, names, j, n, type, place) {
    count = split(body, lines, ";")
    for (i = 1; i < count; i++) {
        if (lines[i] ~ /\(/) {
            print "field", struct, ++place, tidy(lines[i])
            continue
        }
        n = split(lines[i], names, ",")
        type = names[1]
        sub(/[^ *]+$/, "", type)
        for (j = 1; j <= n; j++) {
            print "field", struct, ++place, tidy(j == 1 ? names[j] : type names[j])
        }
    }
}

function print_declaration(head, body,    items, count, i, words) {
    sub(/__attribute__ *\(\(visibility\("default"\)\)\)/, "", head)
    if (head ~ /^ *enum/) {
        count = split(body, items, ",")
        for (i = 1; i <= count; i++) {
            print "constant", tidy(items[i])
        }
    } else if (head ~ /^ *typedef struct/ && body != "") {
        split(head, words, " ")
        print_fields(words[3], body)
    } else {
        print (head ~ /^ *typedef/ ? "" : "function ") tidy(head)
    }
}

/^# [0-9]+ "/ { is_ours = $3 ~ /carom\/[a-z_]+\.h"$/; next }
!is_ours { next }
/^#define CAROM_/ && $2 !~ /_H$|^CAROM_(VERSION|EXPORT|API)$/ { print "constant", $2, "=", $3 }
!/^#/ { text = text " " $0 }

END {
    for (at = 1; at <= length(text); at++) {
        mark = substr(text, at, 1)
        depth -= mark == "}"
        if (depth > 0) {
            body = body mark
        } else if (mark == ";" || (mark == "}" && head ~ /static inline/)) {
            print_declaration(head, body)
            head = body = ""
        } else if (mark !~ /[{}]/) {
            head = head mark
        }
        depth += mark == "{"
    }
}
