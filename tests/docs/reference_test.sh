# shellcheck shell=bash source=tests/harness.sh
# docs/api.md says what the headers and the property tables do.
. "$(dirname "$0")/../harness.sh"

skip_if_sanitized

# generate_with FILE SCRIPT: runs the generator on a copy of the checkout in which sed has edited one file.
generate_with() {
    mkdir -p docs js
    cp -r "$top"/{include,src} .
    cp -r "$top"/js/{native,tools} js
    cp "$top/docs/api.md" docs
    sed -i "$2" "$1"
    node js/tools/reference.mjs
}

test_the_reference_is_current() {
    skip_without node clang wasm-ld
    node "$top/js/tools/reference.mjs" | diff "$top/docs/api.md" - || fail "docs/api.md is stale; run make docs"
}

test_it_has_every_call_and_constant_and_no_others() {
    cat "$top"/include/carom/*.h >headers
    {
        grep -E '^(CAROM_API|static inline) ' headers | grep -oE 'carom_[a-z_]+\(' | grep -vE '_def_(init|default)\('
        grep -oE 'CAROM_[A-Z0-9_]+ =' headers | sed 's/^/| \x60/; s/ =$/\x60 |/'
    } >wanted
    while read -r name; do
        expect_text "$top/docs/api.md" "$name"
    done <wanted
    grep -oE '(carom|CAROM)_[A-Za-z0-9_]*[A-Za-z0-9]`' "$top/docs/api.md" | tr -d '\140' | sort -u >named
    while read -r name; do
        [[ $name = *KIND* ]] || grep -qw "$name" headers || fail "docs/api.md names $name, which no header has"
    done <named
}

test_a_wrong_default_or_a_missing_comment_is_refused() {
    skip_without node clang wasm-ld
    expect_status 1 generate_with include/carom/shape.h 's/coefficient; default 0.5/coefficient; default 0.6/'
    expect_text err "the default of carom_shape_def.friction is 0.5"
    expect_status 1 generate_with include/carom/body.h '/Wakes a sleeping body/d'
    expect_text err "carom_body_wake"
}

run_tests "$@"
