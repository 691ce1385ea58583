# shellcheck shell=bash
# The harness for tests that drive programs. A script sources it, defines functions whose names start
# with test_, and ends with `run_tests "$@"`:
#
#     test_the_version_is_printed() {
#         expect_status 0 "$carom" --version
#         expect_text out "carom 1."
#     }
#
# Each test runs in an empty folder, and ends at the first command that fails. The script runs the tests
# that its arguments name, or all of them. CAROM_BUILD names the build folder; the default is build/.
set -uo pipefail
export LC_ALL=C

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${CAROM_BUILD:-$top/build}
# shellcheck disable=SC2034 # for the scripts
carom=$build/carom
skipped=77

fail() {
    echo "$*" >&2
    exit 1
}

# Leaves a test, or the whole script, that cannot run here.
skip() {
    echo "$*" >&2
    exit $skipped
}

skip_without() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

skip_if_sanitized() {
    [ -z "${CAROM_SANITIZE:-}" ] || skip "this needs a build with no sanitizers"
}

# expect_status STATUS COMMAND...: runs it with its output in the files `out` and `err`.
expect_status() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [ $status = "$1" ] || fail "${*:2} gave status $status, not $1: $(head -c 2000 err)"
}

# expect_text FILE PIECE
expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(head -c 2000 "$1")"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got \"$1\", not \"$2\""
}

# expect_near ACTUAL EXPECTED TOLERANCE
expect_near() {
    awk -v a="$1" -v b="$2" -v most="$3" 'BEGIN { exit !(a ~ /^-?[0-9]/ && a - b <= most && b - a <= most) }' ||
        fail "got \"$1\", not within $3 of $2"
}

# expect_refusal PIECE COMMAND...: status 2, nothing on standard output, and this in the message.
expect_refusal() {
    expect_status 2 "${@:2}"
    expect_equal "$(cat out)" ""
    expect_text err "$1"
}

# scene FILE KEYS: writes a scene with these keys, in which an apostrophe stands for a double quote.
scene() {
    printf '{"carom": 1, %s}\n' "$2" | tr "'" '"' >"$1"
}

# The subcommands of carom.
commands() {
    "$carom" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'
}

# has_command NAME: help lists a subcommand even in a build that lacks its libraries.
has_command() {
    [[ $("$carom" "$1" --help) != "Is not in this build"* ]]
}

# For what several tests share. It is removed at the end.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

run_tests() {
    local case_name case_names=("$@") failures=0
    [ $# -gt 0 ] || read -rd '' -a case_names < <(compgen -A function test_)
    for case_name in "${case_names[@]}"; do
        (
            set -eE
            trap '[ $BASH_SUBSHELL != 1 ] || echo "${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND failed" >&2' ERR
            mkdir "$scratch/$case_name"
            cd "$scratch/$case_name"
            "$case_name"
        )
        case $? in
        0) echo "ok   $case_name" ;;
        "$skipped") echo "skip $case_name" ;;
        *) echo "FAIL $case_name" && failures=$((failures + 1)) ;;
        esac
    done
    [ $failures = 0 ]
}
