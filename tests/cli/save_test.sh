# shellcheck shell=bash source=tests/harness.sh
# Saving and going on, and what happens when output cannot be written.
. "$(dirname "$0")/../harness.sh"

level=$top/tests/scene/every_key.json

save_earlier_world() {
    expect_status 0 "$carom" run "$level" --time 0.5 --save level.world
    cp level.world earlier
}

# with_fault CALL FAULT COMMAND...: strace makes a system call fail, or sends a signal as it starts.
with_fault() {
    ASAN_OPTIONS=detect_leaks=0 strace -o trace -e "inject=$1:$2" "${@:3}"
}

skip_without_faults() {
    strace -o trace true || skip "strace cannot run here"
}

test_a_resumed_run_prints_the_rows_of_an_unbroken_one() {
    for rows in --every=7 --events; do
        "$carom" run "$level" --time 2.8 "$rows" >unbroken
        "$carom" run "$level" --time 1.3 "$rows" --save level.world >first
        "$carom" run level.world --time 1.5 "$rows" >second
        # The states at the break are printed by both halves, and by the unbroken run only if it is due.
        { cat first && tail -n +2 second; } | grep -v '^207,' | diff - unbroken
    done
}

test_every_scene_that_ships_goes_on_with_the_same_bits() {
    for file in "$top"/scenes/*.json; do
        expect_status 0 "$carom" run "$file" --time 0.2 --rate 60 --save unbroken.world
        expect_status 0 "$carom" run "$file" --time 0.1 --rate 60 --save level.world
        expect_status 0 "$carom" run level.world --time 0.1 --save level.world
        cmp unbroken.world level.world || fail "$file went another way"
    done
}

test_a_damaged_world_is_refused() {
    save_earlier_world
    head -c 1000 earlier >level.world
    expect_refusal "level.world: this saved world is cut short" "$carom" run level.world
    sed 's/hammer/hummer/' earlier >level.world
    expect_refusal "level.world: this saved world is damaged" "$carom" run level.world
}

test_a_scene_is_not_overwritten_by_its_own_save() {
    cp "$level" level.json
    ln -s level.json link
    expect_refusal "would overwrite the scene" "$carom" run level.json --save link
    cmp "$level" level.json
}

test_a_save_keeps_links_and_permissions() {
    save_earlier_world
    chmod 640 level.world
    ln -s level.world link
    expect_status 0 "$carom" run link --time 0.1 --save link
    expect_equal "$(readlink link) $(find level.world -perm 640)" "level.world level.world"
    expect_status 1 cmp earlier level.world
}

test_a_replaced_file_keeps_its_owner() {
    save_earlier_world
    chown 1234:5678 level.world 2>/dev/null || skip "only root can give a file away"
    expect_status 0 "$carom" run level.world --time 0.1 --save level.world
    expect_equal "$(find level.world -user 1234 -group 5678)" level.world
    expect_status 1 cmp earlier level.world
}

test_a_dangling_link_is_followed() {
    save_earlier_world
    mkdir links saves
    ln -s second links/first
    ln -s ../saves/new.world links/second
    expect_status 0 "$carom" run "$level" --time 0.5 --save links/first
    expect_equal "$(readlink links/first) $(readlink links/second)" "second ../saves/new.world"
    cmp earlier saves/new.world
    ln -s loop loop
    expect_status 1 "$carom" run "$level" --time 1e9 --save loop
    expect_text err "cannot write loop: Too many levels of symbolic links"
}

test_a_dash_is_standard_output() {
    save_earlier_world
    expect_status 0 "$carom" run "$level" --time 0.5 --hash --save -
    cmp earlier out
    expect_text err "hash "
    [ ! -e ./- ] || fail "it made a file called -"
    "$carom" run "$level" --time 0.1 --format csv --save /dev/null >/dev/null
}

test_a_save_to_standard_output_gives_what_it_gave_in_1_0() {
    save_earlier_world
    local options
    for options in "--hash" "--format csv" "--every 10" "--events --format json"; do
        # shellcheck disable=SC2086 # a word for each option
        set -- run "$level" --time 0.5 $options
        "$carom" "$@" | cat - earlier >expected
        "$carom" "$@" --save /dev/stdout | cmp - expected
        expect_status 0 "$carom" "$@" --save /dev/stdout
        cmp earlier out
    done
    expect_text err "nothing is printed"
    "$carom" "$@" --save - | cmp - expected
}

# shellcheck disable=SC2094,SC2129 # each line writes to the log in its own way
test_a_log_that_the_shell_has_opened_is_appended_to() {
    save_earlier_world
    echo "first line" | tee expected >log
    "$carom" run "$level" --time 0.5 --save /dev/stdout >>log
    "$carom" run "$level" --time 0.5 --save log >>log
    "$carom" run "$level" --time 0.5 --save /dev/stderr 2>>log >out
    "$carom" run "$level" --time 0.5 --save /dev/fd/3 3>>log >out
    cat expected earlier earlier earlier earlier | cmp - log
}

test_a_place_that_cannot_be_written_is_found_before_the_run() {
    expect_status 1 "$carom" run "$level" --time 1e9 --save missing/level.world
    expect_text err "cannot write missing/level.world: No such file or directory"
    mkdir folder
    expect_status 1 "$carom" run "$level" --time 1e9 --save folder
    expect_text err "cannot write folder: Is a directory"
    echo precious >locked.world
    chmod a-w locked.world
    if [ ! -w locked.world ]; then # nothing is locked to root
        expect_status 1 "$carom" run "$level" --time 1e9 --save locked.world
        expect_text err "cannot write locked.world: Permission denied"
    fi
}

test_a_full_disk_leaves_the_earlier_file() {
    skip_without_faults
    save_earlier_world
    # The first write is the report's.
    for fault in write:when=2 write:when=3 fsync:when=1 /^rename:when=1; do
        expect_status 1 with_fault "$fault" error=ENOSPC "$carom" run level.world --time 0.1 --save level.world
        expect_text err "cannot write level.world: No space left on device"
        cmp earlier level.world
        expect_equal "$(echo level.world*)" level.world
    done
}

test_a_file_size_limit_leaves_the_earlier_file() {
    save_earlier_world
    (ulimit -f 4 && expect_status 1 "$carom" run level.world --time 0.1 --save level.world)
    expect_text err "cannot write level.world: File too large"
    cmp earlier level.world
}

test_a_kill_leaves_the_earlier_file() {
    skip_without_faults
    save_earlier_world
    for moment in write:when=2 write:when=3 fsync:when=1 /^rename:when=1; do
        expect_status 137 with_fault "$moment" signal=KILL "$carom" run level.world --time 0.1 --save level.world
        cmp earlier level.world
    done
}

test_a_closed_pipe_ends_the_run_and_saves_nothing() {
    save_earlier_world
    into_closed_pipe() {
        "$carom" run level.world --time 1e9 --format csv --save level.world | head -n 1
    }
    expect_status 1 into_closed_pipe
    expect_equal "$(cat err)" "carom: cannot write the output: Broken pipe"
    cmp earlier level.world
}

test_output_to_a_full_disk_is_an_error() {
    [ -c /dev/full ] || skip "there is no /dev/full"
    onto_full_disk() {
        "$carom" "$@" >/dev/full
    }
    for format in report csv json; do
        expect_status 1 onto_full_disk run "$level" --time 0.1 --format $format
        expect_equal "$(cat err)" "carom: cannot write the output: No space left on device"
    done
}

run_tests "$@"
