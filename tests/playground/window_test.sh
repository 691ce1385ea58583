# shellcheck shell=bash source=tests/playground/pictures.sh
# `carom play`, on an X server of the test's own, with real clicks and keys. Nothing here is timed: each check
# waits for what it expects to see.
. "$(dirname "$0")/pictures.sh"

has_command play || skip "this build has no window"
skip_without Xvfb xdotool xwd

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1400x1000x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
read -r number <"$scratch/display" || fail "Xvfb did not start"
export DISPLAY=:$number SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# The scene's part of the ball's window, in which a world point (x, y) is at (x + 14, y + 54).
left=14 top_edge=54 view=800x600+14+54

eventually() {
    local deadline=$((SECONDS + 40))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "it never came true that: $* (line ${BASH_LINENO[0]}, last seen at ${x:-} ${y:-}) $(cat err)"
        sleep 0.05
    done
}

find_window() {
    window=$(xdotool search --name "^$1 - Carom" 2>/dev/null)
}

# play TITLE ARGUMENT...: the sound goes to the file `sound`.
play() {
    XDG_DATA_HOME=$PWD SDL_AUDIODRIVER=${audio:-disk} SDL_DISKAUDIOFILE=sound "$carom" play "${@:2}" >out 2>err &
    player=$!
    trap 'kill $player 2>/dev/null || true; xdotool mouseup 1' EXIT
    eventually find_window "$1"
    xdotool windowfocus --sync "$window"
}

quit() {
    xdotool key ctrl+q
    wait "$player" || fail "it ended with status $?: $(cat err)"
}

point() {
    xdotool mousemove --window "$window" "$1" "$2"
}

click() {
    point "$1" "$2"
    xdotool click 1
}

drag() {
    point "$1" "$2"
    xdotool mousedown 1 mousemove --window "$window" "$3" "$4" mouseup 1
}

# sees COLOUR GEOMETRY CONDITION: of x and y, the middle of that colour in that part of the window.
sees() {
    xwd -silent -id "$window" >shot.xwd
    read -r x y < <(middle_of shot.xwd "$1" "$2")
    [ "$x" != none ] && (($3))
}

lacks() {
    ! sees "$1" "$2" 1
}

loudest_sample() {
    od -An -v -f -w4 sound | awk '{ level = $1 < 0 ? -$1 : $1; if (level > most) most = level } END { print most + 0 }'
}

is_audible() {
    awk -v level="$(loudest_sample)" 'BEGIN { exit !(level > 0.02) }'
}

# A ball with no gravity, which soon stops wherever it is sent.
write_table() {
    scene table.json "'world': {'units_per_meter': 100, 'y_axis': 'down', 'bounds': {'max': [800, 600]}},
        'bodies': [{'name': 'ball', 'position': [${1:-400}, 300], 'drag': 4, 'shape': {'circle': 40}}],
        'stage': {'view': {'max': [800, 600]}, 'looks': [{'for': 'ball', 'style': 'plain', 'color': 'amber'}]}"
}

ball_is_at() {
    sees "$amber" $view "(x - $1) ** 2 + (y - $2) ** 2 <= ${3:-4} ** 2"
}

# Text input starts only once the field shows.
start_naming_a_preset() {
    click 900 273
    eventually sees "$sky" 240x30+844+258 1
}

test_the_ball_bounces_audibly_and_comes_to_rest_on_the_floor() {
    play "Bouncing ball" bouncing-ball --preset "Shot put"
    eventually sees "$coral" $view 'y > 555'
    eventually is_audible
    quit
    expect_near "$(loudest_sample)" 0.4 0.45
}

test_the_pointer_kicks_pulls_and_grabs_and_time_runs_back() {
    write_table
    play table table.json --mute
    eventually ball_is_at 400 300
    click $((left + 700)) $((top_edge + 300))
    eventually ball_is_at 600 300 # 800 px/s over a drag of 4
    xdotool keydown z
    eventually ball_is_at 400 300
    xdotool keyup z
    point $((left + 150)) $((top_edge + 450))
    xdotool mousedown 1
    eventually ball_is_at 150 450 2
    xdotool mouseup 1 key r
    eventually ball_is_at 400 300
    point $((left + 400)) $((top_edge + 300))
    xdotool mousedown 1 mousemove --window "$window" $((left + 650)) $((top_edge + 120))
    eventually ball_is_at 650 120
    xdotool mouseup 1
    quit
    expect_equal "$(loudest_sample)" 0
}

test_an_edit_reloads_and_a_broken_one_keeps_the_world() {
    write_table
    audio=none play table table.json
    write_table 200
    eventually ball_is_at 200 300
    echo '{"carom": 1, "bodys": []}' >table.json
    eventually sees "$coral" $view 1 # the edge of the error's card
    expect_text err 'table.json:1:14: '
    click $((left + 700)) $((top_edge + 300))
    eventually ball_is_at 400 300
    write_table 600
    eventually ball_is_at 600 300
    lacks "$coral" $view
    quit
}

test_an_editors_level_reloads() {
    has_command import || skip "this build has no import command"
    cp "$top/examples/cave/cave.tmx" .
    audio=none play cave cave.tmx
    sed -i s/orthogonal/isometric/ cave.tmx
    eventually grep -q "this map is isometric" err
    sed 's/"drag"/"health"/' "$top/examples/cave/cave.tmx" >cave.tmx
    eventually grep -q "no scene key: health" err
    quit
}

test_a_level_reloads_when_its_tileset_is_saved() {
    has_command import || skip "this build has no import command"
    cp -r "$top/tests/import/levels/"{map.tmx,sets} .
    audio=none play map map.tmx
    sed -i 's/"one_way"/"<"/' sets/tiles.tsx
    eventually grep -q "tiles.tsx:.*the XML is broken" err
    sed -i 's/"<"/"footsteps"/' sets/tiles.tsx
    eventually grep -q "no scene key: footsteps" err
    quit
}

test_tuning_is_saved_as_a_preset_and_as_a_new_file() {
    write_table
    echo precious >table-tuned.json
    play table table.json
    drag 900 64 1099 64 # gravity, to its most
    eventually ball_is_at 400 560
    start_naming_a_preset
    xdotool type 'Heavy one'
    xdotool key Return
    eventually grep -qs '"name": "Heavy one", "slider": "Gravity", "value": 2000' carom/playground.json
    kill -STOP "$player" # so that the request to save and the one to quit come in one frame
    click 1020 273
    xdotool key ctrl+q
    kill -CONT "$player"
    wait "$player"
    expect_equal "$(cat out)" "Saved table-tuned-2.json"
    expect_text table-tuned-2.json '"gravity": [0, 2000]'
    expect_equal "$(cat table-tuned.json)" precious
    play table table.json --preset "Heavy one"
    eventually ball_is_at 400 560
    quit
}

test_a_won_level_is_remembered() {
    play Marble marble
    drag 200 300 250 337
    eventually sees "$mint" 20x20+200+325 1 # the outcome's button
    xdotool key Return
    eventually find_window "The windmill"
    quit
    expect_text carom/playground.json '"kind": "best", "of": "marble", "value": 1'
    play "The windmill" marble
    xdotool key bracketleft
    eventually find_window Marble
    quit
    play Marble marble --preset Floaty # which is a preset of the first level
    quit
}

test_keys_move_the_hero_in_a_resized_and_magnified_window() {
    scene room.json "'world': {'bounds': {'max': [8, 6]}}, 'stage': {'hint': '', 'view': {'max': [8, 6]},
        'looks': [{'for': 'a', 'style': 'plain', 'color': 'amber'}]},
        'bodies': [{'name': 'a', 'position': [4, 3], 'drag': 5, 'mover': {'acceleration': 60}, 'shape': {'circle': 0.5}}]"
    play room room.json --scale 2
    xdotool windowmove "$window" 0 0 windowsize "$window" 1380 800 key Tab keydown Left keydown w
    xdotool windowsize "$window" 1400 956
    # Twice a stage of 700 by 478, whose scene is 480 by 360 from (110, 54).
    eventually sees "$amber" 100% '(x - 280) ** 2 + (y - 168) ** 2 < 16'
    xdotool keyup Left keyup w
    quit
}

# X numbers keys by their place: 27 is R on a US keyboard, and 34 and 35 are its brackets.
test_keys_work_on_other_layouts() {
    skip_without setxkbmap
    for layout in ru de fr; do
        setxkbmap "$layout"
        write_table
        play table table.json
        click $((left + 700)) $((top_edge + 300))
        eventually ball_is_at 600 300
        xdotool key 27
        eventually ball_is_at 400 300
        xdotool key 35
        eventually find_window Asteroids
        xdotool key 34
        eventually find_window Tower
        kill "$player"
        wait "$player"
    done
    setxkbmap us
}

test_a_paused_window_is_painted_again_when_it_is_uncovered() {
    write_table
    play table table.json
    xdotool key p
    eventually ball_is_at 400 300
    xdotool windowunmap --sync "$window" windowmap --sync "$window" windowfocus --sync "$window"
    eventually ball_is_at 400 300
    quit
}

test_a_store_that_cannot_be_read_is_left_alone() {
    mkdir carom
    echo '{"carom_playground": 99}' | tee carom/playground.json >before
    write_table
    play table table.json
    start_naming_a_preset
    xdotool type mine
    xdotool key Return
    quit
    expect_text err "it is left as it is"
    cmp before carom/playground.json
}

run_tests "$@"
