# shellcheck shell=bash source=tests/harness.sh
# What is installed and packaged, used from outside the checkout.
. "$(dirname "$0")/../harness.sh"

skip_if_sanitized
cmake --install "$build" --prefix "$scratch/first" >/dev/null || skip "this build has no install rules"
# Nothing that is installed may remember where it was put.
prefix=$scratch/moved
mv "$scratch/first" "$prefix"
lib=$(dirname "$(find "$prefix" -name libcarom.a)")
game=$top/tests/install/game
export PKG_CONFIG_PATH=$lib/pkgconfig

build_game() {
    cp -r "$game" game
    expect_status 0 cmake -S game -B made "$@"
    expect_status 0 cmake --build made --parallel 2
    expect_equal "$(made/game)" 5.000
}

test_a_game_is_built_by_find_package() {
    build_game -DCMAKE_PREFIX_PATH="$prefix"
    expect_equal "$(made/shared_game)" 5.000
}

test_a_game_is_built_by_pkg_config() {
    skip_without pkg-config
    expect_equal "carom $(pkg-config --modversion carom)" "$("$carom" --version)"
    read -ra flags < <(pkg-config --cflags --libs carom)
    expect_status 0 "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Werror "$game/game.c" "${flags[@]}" -o shared
    expect_equal "$(LD_LIBRARY_PATH=$lib ./shared)" 5.000
    read -ra flags < <(pkg-config --static --cflags --libs carom)
    expect_status 0 "${CC:-cc}" -static "$game/game.c" "${flags[@]}" -o static
    expect_equal "$(./static)" 5.000
}

test_a_game_is_built_by_fetch_content() {
    git -C "$top" rev-parse || skip "this is no git checkout"
    git init -q -b main origin
    git -C origin --work-tree="$top" add -A
    git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Copy
    build_game -DCAROM_URL="file://$PWD/origin"
    expect_equal "$(find made -type f \( -name carom -o -name '*_test' -o -name 'libcarom.so*' \))" ""
}

test_each_header_stands_alone_in_c_and_in_cpp() {
    skip_without c++
    local strict=(-Wall -Wextra -Wpedantic -Wconversion -Werror -I "$prefix/include")
    expect_status 0 "${CC:-cc}" -x c -std=c99 -fsyntax-only "${strict[@]}" "$prefix"/include/carom/*.h
    expect_status 0 c++ -x c++ -std=c++11 -fsyntax-only "${strict[@]}" "$prefix"/include/carom/*.h
    expect_status 0 c++ "${strict[@]}" -x c++ "$game/game.c" -L "$lib" -lcarom -o game
    expect_equal "$(LD_LIBRARY_PATH=$lib ./game)" 5.000
}

test_the_command_runs_from_another_folder() {
    expect_status 0 "$prefix/bin/carom" run "$prefix/share/carom/scenes/bouncing-ball.json"
    expect_text out "1 moving body"
    "$carom" schema | cmp - "$prefix/share/carom/scene.schema.json"
    expect_text "$prefix/share/man/man1/carom.1" '.B \-\-save FILE'
    expect_text "$prefix/share/doc/carom/LICENSE" "MIT License"
}

test_the_packages_hold_all_that_is_installed() {
    skip_without dpkg-deb dpkg-shlibdeps file
    expect_status 0 cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB' -B "$PWD"
    (cd "$prefix" && find . ! -type d | sort) >installed
    tar -xzf carom-*.tar.gz --one-top-level=unpacked --strip-components=1
    dpkg-deb --extract carom_*.deb root
    for folder in unpacked root/usr; do
        (cd $folder && find . ! -type d | sort) | diff installed -
        expect_status 0 $folder/bin/carom check "$top/scenes/bouncing-ball.json"
    done
    expect_text <(dpkg-deb --field carom_*.deb Depends) libc6
}

run_tests "$@"
