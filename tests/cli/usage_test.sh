# shellcheck shell=bash source=tests/harness.sh
# Help, mistakes on the command line, `carom check` and `carom schema`.
. "$(dirname "$0")/../harness.sh"

ball=$top/scenes/bouncing-ball.json

test_the_version_is_that_of_the_header() {
    expect_status 0 "$carom" --version
    expect_equal "$(cat out)" "carom $(sed -n 's/^#define CAROM_VERSION "\(.*\)"/\1/p' "$top/include/carom/base.h")"
    expect_text "$top/CMakeLists.txt" "project(carom VERSION $(cut -d' ' -f2 out) "
}

test_every_command_has_examples_and_every_option_is_in_the_manual() {
    cat "$top"/docs/*.md >manual
    expect_text <(commands) run
    for name in $(commands); do
        expect_status 0 "$carom" "$name" --help
        expect_text out "Examples:"
        expect_text "$top/docs/command.md" "\`carom $name"
        sed -n 's/^  \(-[a-z-]*\).*/\1/p' out | while read -r option; do
            expect_text manual "\`$option"
        done
    done
}

test_mistaken_arguments_say_what_would_be_right() {
    expect_refusal "give a command" "$carom"
    expect_refusal 'did you mean "run"?' "$carom" rum
    expect_refusal "run needs a SCENE" "$carom" run
    expect_refusal 'no use for "30"' "$carom" run "$ball" 30
    expect_refusal 'did you mean "--time"?' "$carom" run "$ball" --tme 1
    expect_refusal "--time needs a value" "$carom" run "$ball" --time
    expect_refusal "with a decimal point" "$carom" run "$ball" --time 1,5
    expect_refusal "from 0 to" "$carom" run "$ball" --time nan
    expect_refusal "from 1 to 100000" "$carom" run "$ball" --rate 1e9
    expect_refusal "whole number" "$carom" run "$ball" --every 1.5
    expect_refusal 'did you mean "csv"?' "$carom" run "$ball" --format CSV
    expect_refusal "a report has none" "$carom" run "$ball" --format report --events
    expect_refusal "--save needs a value" "$carom" run "$ball" --save --hash
    expect_refusal "cannot read missing.json" "$carom" run missing.json
    expect_refusal "cannot read ." "$carom" run .
}

test_a_mistake_in_a_scene_is_placed() {
    printf '{"carom": 1,\r\n "bodies": [{"name": "мяч", "mas": 1}]}' >"уровень 1.json"
    expect_refusal "" "$carom" run "уровень 1.json" --format csv
    expect_equal "$(cat err)" 'уровень 1.json:2:29: a body has no key "mas"; did you mean "mass"?'
}

test_check_goes_on_past_a_bad_file() {
    echo '{' >bad.json
    expect_status 2 "$carom" check bad.json "$ball"
    expect_text err "bad.json:"
    expect_equal "$(cat out)" "$ball: ok, 1 body and 0 joints"
}

test_every_scene_that_ships_is_accepted() {
    expect_status 0 "$carom" check "$top"/scenes/*.json
}

test_every_scene_in_the_manual_is_accepted() {
    awk '/^```/ { name = $0 == "```jsonc" ? ++count ".json" : ""; next } name { print >name }' "$top/docs/scenes.md"
    expect_status 0 "$carom" check ./*.json
}

test_the_key_tables_of_the_manual_are_up_to_date() {
    "$carom" schema --format markdown | diff - <(sed '1,/^<!-- The rest is made by/d' "$top/docs/scenes.md") ||
        fail "run: make docs"
}

test_the_schema_takes_a_good_scene_and_no_misspelt_one() {
    local validate=/usr/bin/jsonschema
    skip_without $validate
    "$carom" schema >schema.json
    expect_status 0 $validate -i "$top/tests/scene/every_key.json" schema.json
    for mistake in s/gravity_scale/gravty_scale/ 's/"rate": 90/"rate": 0/' s/kinematic/moving/; do
        sed "$mistake" "$top/tests/scene/every_key.json" >bad.json
        expect_status 1 $validate -i bad.json schema.json
    done
}

test_check_warns_on_standard_error_and_still_passes() {
    echo '{"carom": 1, "bodies": [{"angle": 45, "shape": {"circle": 20}}]}' >level.json
    expect_status 0 "$carom" check level.json
    expect_equal "$(cat out)" "level.json: ok, 1 body and 0 joints"
    expect_text err "level.json: warning: body 0: angle is 45, which looks like degrees"
    expect_text err "set units_per_meter"
    echo '{"carom": 1, "world": {"units_per_meter": 1}, "bodies": [{"shape": {"circle": 20}}]}' >planet.json
    expect_status 0 "$carom" check planet.json "$top"/scenes/*.json
    expect_equal "$(cat err)" ""
}

run_tests "$@"
