# shellcheck shell=bash source=tests/harness.sh
# What the libraries give to a game, and what they take from the system.
. "$(dirname "$0")/../harness.sh"

skip_if_sanitized
static=$build/src/libcarom.a
shared=$build/src/libcarom.so
[ -e "$shared" ] || skip "these tests read ELF files"

# symbols NM_OPTION... FILE
symbols() {
    nm --format=posix "$@" | awk 'NF > 1 { sub(/@.*/, "", $1); print $1 }' | sort -u
}

test_the_shared_library_exports_just_the_api() {
    cat "$top"/include/carom/*.h | sed -n 's/^CAROM_API [^(]*\(carom_[a-z_]*\)(.*/\1/p' | sort >declared
    expect_text declared carom_world_step
    symbols --dynamic --defined-only "$shared" | diff declared -
}

test_the_static_library_has_only_carom_names() {
    symbols --extern-only --defined-only "$static" >names
    expect_text names carom_world_step
    expect_equal "$(grep -v ^carom_ names)" ""
}

test_nothing_global_is_writable() {
    size -A "$static" >sections
    expect_text sections .text
    expect_equal "$(awk '$1 ~ /^\.t?(data|bss)/ && $1 !~ /^\.data\.rel\.ro/ && $2 > 0' sections)" ""
}

# Nothing that prints, aborts or reads the locale; and of libm, only what is exact everywhere.
test_it_takes_little_from_the_system() {
    local allowed='carom_.*|_GLOBAL_OFFSET_TABLE_|__stack_chk_.*|__.*_chk|malloc|free|v?snprintf|bcmp|mem[a-z]+'
    allowed+='|str(len|n?cmp|r?chr|c?spn|str|n?cpy|toul)|(sqrt|floor|ceil|trunc|round|fabs|fmod|ldexp|frexp)f?'
    allowed+='|pthread_.*|sched_yield'
    symbols --undefined-only "$static" >names
    expect_text names malloc
    expect_equal "$(grep -Evx "$allowed" names)" ""
}

run_tests "$@"
