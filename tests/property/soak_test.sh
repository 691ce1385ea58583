# shellcheck shell=bash source=tests/harness.sh
# A taste of the long run, which is: build/tests/soak 3600 scenes/*.json
. "$(dirname "$0")/../harness.sh"

test_nothing_escapes_from_a_scene() {
    for scene in "$top"/scenes/*.json; do
        bodies=$("$carom" run "$scene" --time 0 --format csv | wc -l)
        "$build/tests/soak" "$((bodies < 200 ? 20 : 0)).1" "$scene"
    done
}

run_tests "$@"
