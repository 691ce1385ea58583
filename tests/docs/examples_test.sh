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

test_dash() {
    expect_example dash "lands at (15, 0.5)" "lands at (22, 4.5)" "lands at (24, 0.5)" "lands at (32, 6.5)"
}

# Once round is a turn of 2 pi, and under the moon it is upside down.
test_planets() {
    expect_example planets " 8 s: on the planet, 5.5 m from the planet's centre, turned -6.3" \
        "12 s: on the moon, 9.5 m from the planet's centre, turned -3.2"
}

test_rocket() {
    expect_example rocket "3 s: 4 kg, 199.073 m/s; the equation says 199.073"
}

test_aiming() {
    expect_example aiming ", 600.0) after" "after 1 s it is at (500.000, 400.000)"
}

test_pool() {
    expect_example pool "1 potted, and all at rest after 3.8 s"
}

# The hull displaces 3 d + d^2 at a draught of d, and the motor's 2,500 N meet a drag of 1,632 N for each m/s.
test_boat() {
    expect_example boat "adrift: draws 0.28 m, at -0.50 m/s" "loaded: draws 0.40 m" "at 1.03 m/s" "mined: capsized"
}

# Each of six drones takes three bullets, and a pillar stops the beam.
test_shooter() {
    expect_example shooter "18 shots from 8 bullets, 18 hits, 6 down" "beam: 3 of 4 down" "1 down in front, and the one behind has 3"
}

test_rollback() {
    expect_example rollback "before the news, the peers differ" "after the rollback, the peers agree"
}

run_tests "$@"
