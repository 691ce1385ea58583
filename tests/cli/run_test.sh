# shellcheck shell=bash source=tests/harness.sh
# What `carom run` prints.
. "$(dirname "$0")/../harness.sh"

# From 5 m under a gravity of 10, it lands at 1 s and 10 m/s, and rises again by a quarter of the height.
drop() {
    scene drop.json "'world': {'gravity': [0, -10], 'bounds': {'min': [-9, -1], 'max': [9, 9]}}, 'bodies': [
        {'type': 'static'},
        {'name': 'ball', 'position': [0, 5], 'shape': {'circle': 1}, 'material': {'restitution': 0.5}}]"
}

# cell ROW COLUMN, of `out`; the header is row 1.
cell() {
    sed -n "$1p" out | cut -d, -f"$2"
}

steps() {
    tail -n +2 out | cut -d, -f1 | paste -sd ' '
}

test_states_have_a_row_for_each_moving_body_and_step() {
    drop
    expect_status 0 "$carom" run drop.json --time 0.5 --rate 4 --format csv
    expect_equal "$(cat out)" "step,time,body,x,y,angle,vx,vy,spin
0,0,ball,0,5,0,0,0,0
$(tail -n 2 out)"
    expect_equal "$(cell 4 1-3)" "2,0.5,ball"
    expect_near "$(cell 4 5)" 3.75 1e-12
    expect_near "$(cell 4 8)" -5 1e-12
    expect_equal "$(cat err)" ""
}

test_every_keeps_the_first_and_last_steps() {
    drop
    expect_status 0 "$carom" run drop.json --time 1 --every 25
    expect_equal "$(steps)" "0 25 50 60"
    expect_status 0 "$carom" run --every=0 --time=0.11 drop.json
    expect_equal "$(steps)" "0 7"
    expect_status 0 "$carom" run - --time 0 --format csv <drop.json
    expect_equal "$(steps)" "0"
}

test_an_impact_is_listed_at_its_own_time() {
    drop
    expect_status 0 "$carom" run drop.json --time 1.5 --rate 7.3 --events
    expect_equal "$(cell 1 1-)" "time,event,a,b,x,y,speed"
    expect_equal "$(cell 2 2-4)" "impact,bounds,ball"
    expect_near "$(cell 2 1)" 1 1e-4
    expect_near "$(cell 2 7)" 10 1e-3
}

test_json_holds_the_same_rows_as_csv() {
    skip_without jq
    local file=$top/tests/scene/every_key.json
    for rows in --every=45 --events; do
        "$carom" run "$file" --time 1 "$rows" --hash 2>hash.txt >rows.csv
        "$carom" run "$file" --time 1 "$rows" --hash --format json >rows.json
        jq -r '(.states // .events) | (.[0] | keys_unsorted), (.[] | map(.)) | @json' rows.json >from_json
        jq -Rc 'split(",") | map(tonumber? // . | if . == "" then null else . end)' rows.csv >from_csv
        sed -E 's/"([0-9]+)"/\1/g' from_json | diff - from_csv
        expect_equal "hash $(jq -r .hash rows.json)" "$(cat hash.txt)"
    done
}

test_the_report_gives_bounces_heights_and_rest() {
    drop
    expect_status 0 "$carom" run drop.json
    expect_text out "drop.json: 1 moving body, 600 steps from 0 s to 10 s"
    read -r _ against time speed rebound < <(grep '^1 ' out)
    expect_equal "$against $time $speed $rebound" "bounds 1.000 10.000 1.250"
    read -r _ bounces rebound rest _ < <(grep '^ball ' out)
    expect_equal "$bounces $rebound" "6 1.250"
    expect_near "$rest" 2.9375 0.034 # the last landing, to two steps
}

test_the_manual_shows_the_report_as_it_is() {
    (cd "$top" && "$carom" run scenes/bouncing-ball.json --time 4) >report
    sed -n '/^scenes\/bouncing-ball.json: /,/^ball /p' "$top/docs/command.md" | diff - report
}

test_names_are_quoted_and_never_formulas() {
    cat >names.json <<'END'
{"carom": 1, "bodies": [{"name": "a,b"}, {"name": "say \"hi\""}, {"name": "=1+1"}, {"name": " @x;y"},
    {"name": "two\nlines"}, {"name": "мяч"}, {}]}
END
    expect_status 0 "$carom" run names.json --time 0 --format csv
    sed '1d; s/^0,0,//; s/,0,0,0,0,0,0$//' out | diff - <(printf '%s\n' '"a,b"' '"say ""hi"""' "'=1+1" \
        "\"' @x;y\"" '"two' 'lines"' 'мяч' 6)
}

test_a_runaway_is_named_and_the_run_goes_on() {
    scene runaway.json "'bodies': [{'name': 'comet', 'position': [9e11, 0], 'velocity': [9e11, 0]}]"
    expect_status 0 "$carom" run runaway.json --time 1 --every 0
    expect_text err 'warning: the body "comet" ran out of range'
    expect_equal "$(steps)" "0 60"
}

test_a_long_run_shows_progress_only_on_a_terminal() {
    script -qec true /dev/null </dev/null || skip "script cannot make a terminal here"
    scene endless.json "'bodies': [{'velocity': [1, 0]}]"
    expect_status 124 script -qec "timeout --foreground 2 '$carom' run endless.json --time 1e9" /dev/null </dev/null
    expect_text out "% done, about"
    expect_status 124 timeout 1.3 "$carom" run endless.json --time 1e9
    expect_equal "$(cat err)" ""
}

run_tests "$@"
