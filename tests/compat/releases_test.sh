# shellcheck shell=bash source=tests/harness.sh
# What each release left in its folder must still hold. None of it depends on exact trajectories.
. "$(dirname "$0")/../harness.sh"

releases=("$top"/tests/compat/*/)

test_the_api_has_only_grown() {
    "$top/tests/compat/dump_api.sh" >api.txt
    # A command that this build lacks the libraries for cannot list its options.
    for name in $("$carom" --help | awk '/Is not in this build/ { print $1 }'); do
        grep -h "^option $name " "${releases[@]/%/api.txt}" >>api.txt
    done
    for release in "${releases[@]}"; do
        expect_text "$release/api.txt" carom_world_step
        if grep -Fxvf api.txt "$release/api.txt"; then
            fail "these lines of ${release}api.txt are gone or changed"
        fi
    done
}

# The rows of a file against those of `out`, to nine places.
expect_rows() {
    paste -d, "$1" out | awk -F, '{
        for (i = 1; i <= NF / 2; i++) {
            other = $(i + NF / 2)
            if (NF % 2 || ($i != other && ($i !~ /^-?[0-9]/ || ($i - other) ^ 2 > 1e-18))) { print; exit 1 }
        }
    }'
}

test_old_files_give_the_worlds_that_they_did() {
    for release in "${releases[@]}"; do
        for file in scene.json saved.world; do
            expect_status 0 "$carom" run "$release/$file" --time 0 --every 0
            expect_rows "$release/$file.csv"
            expect_status 0 "$carom" run "$release/$file" --time 1
            expect_equal "$(cat err)" ""
        done
    done
}

test_old_games_are_still_accepted() {
    expect_status 0 "$carom" check "$top"/tests/compat/*/games/*.json
}

# It was dropped from 5 m under a gravity of 10, and saved half way through its fall.
test_an_old_saved_world_goes_on() {
    for release in "${releases[@]}"; do
        expect_status 0 "$carom" run "$release/drop.world" --time 1 --events
        IFS=, read -r time _ _ _ _ _ speed < <(grep impact out)
        expect_near "$time" 1 1e-3
        expect_near "$speed" 10 1e-2
    done
}

run_tests "$@"
