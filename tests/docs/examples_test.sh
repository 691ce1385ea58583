# shellcheck shell=bash source=tests/harness.sh
# Each example prints what mechanics says it should.
. "$(dirname "$0")/../harness.sh"

# expect_example NAME LINE...
expect_example() {
    expect_status 0 "$build/examples/$1"
    for line in "${@:2}"; do
        expect_text out "$line"
    done
}

test_ball() {
    expect_example ball "1.0000 s: lands at 10.0000 m/s" "2.8750 s: lands at 0.6250 m/s"
}

test_marble() {
    expect_example marble "a miss" "in the hole"
}

test_platformer() {
    expect_example platformer "472), standing" "(350, 384), in the air" "(350, 400), standing"
}

test_rocket() {
    expect_example rocket "3 s: 4 kg, 199.073 m/s; the equation says 199.073"
}

test_aiming() {
    expect_example aiming ", 600.0) after" "after 1 s it is at (500.000, 400.000)"
}

test_rollback() {
    expect_example rollback "before the news, the peers differ" "after the rollback, the peers agree"
}

run_tests "$@"
