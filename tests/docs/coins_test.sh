# shellcheck shell=bash source=tests/harness.sh
# Plays examples/coins.c to the end, with real keys on an X server of the test's own. Its title has the score.
. "$(dirname "$0")/../harness.sh"

skip_if_sanitized # the X libraries leak
[ -e "$build/examples/coins" ] || skip "this build has no SDL"
skip_without xvfb-run xauth xdotool
if [ -z "${CAROM_OWN_DISPLAY:-}" ]; then
    CAROM_OWN_DISPLAY=1 xvfb-run -a -s "-screen 0 800x450x24 -nolisten tcp -noreset" bash "$0" "$@"
    exit
fi
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# until_title PATTERN XDOTOOL_COMMAND...: repeats the command until the title matches.
until_title() {
    local deadline=$((SECONDS + 60))
    until xdotool search --name "$1" >window; do
        [ $SECONDS -lt $deadline ] || fail "the title never became \"$1\""
        xdotool "${@:2}"
    done
}

test_the_game_can_be_won_and_started_again() {
    local jump=(keydown space sleep 0.6 keyup space sleep 0.2)
    "$build/examples/coins" 2>warnings &
    player=$!
    trap 'kill $player 2>/dev/null || true' EXIT
    until_title "^Coins: 0 of 3$" sleep 0.1
    xdotool windowfocus --sync "$(cat window)" keydown Right
    until_title "^Coins: 1 of 3$" sleep 0.1
    until_title "^Coins: 2 of 3$" "${jump[@]}"
    xdotool keyup Right key d keydown Left
    until_title "You win" "${jump[@]}"
    xdotool keyup Left
    until_title "^Coins: 0 of 3$" key r sleep 0.1
    xdotool key Escape
    wait $player
    expect_equal "$(grep -c "has no effect\|degrees\|units_per_meter" warnings)" 0
}

run_tests "$@"
