# The WebAssembly modules. tools/build.mjs configures this with wasm32.cmake, and lists what to export.
cmake_minimum_required(VERSION 3.18)
project(carom_wasm LANGUAGES C)

get_filename_component(top ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${top}/cmake/options.cmake)
find_program(WASM_OPT wasm-opt REQUIRED)

# add_part(NAME [UNITY] FILES pattern... [ONLY regex] [EXCEPT regex] OPTIONS flag...)
function(add_part target)
  cmake_parse_arguments(PARSE_ARGV 1 part UNITY "ONLY;EXCEPT" "FILES;OPTIONS")
  list(TRANSFORM part_FILES PREPEND ${top}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${top} ${part_FILES})
  list(FILTER sources INCLUDE REGEX "^(${part_ONLY}.*)$")
  list(FILTER sources EXCLUDE REGEX "^(${part_EXCEPT})[^/]*$")
  list(TRANSFORM sources PREPEND ${top}/)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  carom_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${part_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${top}/include ${top}/src ${top}/stage ${top}/tests)
  # A module holds one set of kernels. In the plain builds the 128-bit ones are plain C.
  target_compile_definitions(${target} PRIVATE NDEBUG CAROM_NO_MEANINGS carom_kernels_scalar=carom_kernels_128)
  target_compile_options(${target} PRIVATE ${part_OPTIONS})
endfunction()

# Where a large scene spends its time is inlined, and the rest is compiled for size alone. Scalar code is
# longer, so the plain build has no room for that.
set(hot "src/(collide/|geometry/sweep|step/(contacts|finish|foresight|impacts|launch|roster|seating))")
# Strength reduction only lengthens the code, since a browser's compiler does its own.
set(inlined -Os -DCAROM_SMALL "SHELL:-mllvm -disable-lsr")
set(smallest -Oz -DCAROM_SMALL "SHELL:-mllvm -disable-lsr" "SHELL:-mllvm -inline-threshold=-10")
set(hot_simd_options ${inlined})
set(hot_plain_options ${smallest})
# Left to make vectors of its own, Clang 14 would meet the fault that src/math/duo.h tells of.
set(simd_options -msimd128 -fno-vectorize -fno-slp-vectorize)
foreach(build simd plain)
  add_part(hot_${build} UNITY FILES src/*.c ONLY ${hot} OPTIONS ${hot_${build}_options} ${${build}_options})
  add_part(cold_${build} UNITY FILES src/*.c EXCEPT ${hot}|src/kernels/ OPTIONS ${smallest} ${${build}_options})
  add_part(kernels_${build} FILES src/kernels/simd128.c OPTIONS -O2 ${${build}_options})
endforeach()

add_part(package FILES js/native/*.c OPTIONS -Oz -fno-builtin-malloc -fno-builtin-free)
add_part(stage FILES stage/*.c OPTIONS -Os)
add_part(fingerprint FILES tests/platforms/fingerprint.c tests/harness.c tests/support/*.c
         OPTIONS -O1 [[-DCAROM_SOURCE_DIR="."]])

function(add_program target build)
  # Under 2 GiB, JavaScript never sees a pointer as a negative number. A page takes scenes from strangers.
  set(memory 2147483648)
  if("stage" IN_LIST ARGN)
    set(memory 536870912)
  endif()
  add_executable(${target} EXCLUDE_FROM_ALL)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE hot_${build} cold_${build} kernels_${build} ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--stack-first,-z,stack-size=524288,--max-memory=${memory})
endfunction()

function(add_module name build)
  set(target ${name}-${build})
  set(exports ${PROJECT_BINARY_DIR}/${name}.exports)
  add_program(${target} ${build} ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .linked.wasm LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry,@${exports})
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${WASM_OPT} -Oz --one-caller-inline-max-function-size 40
            --low-memory-unused --zero-filled-memory --strip-debug --strip-producers --strip-target-features
            $<TARGET_FILE:${target}> -o ${target}.wasm)
endfunction()

foreach(build simd plain)
  add_module(carom ${build} package)
  add_module(carom-scenes ${build} package)
  add_module(stage ${build} stage)
  add_program(fingerprint-${build} ${build} fingerprint)
endforeach()

# So that one command builds any set of them side by side.
set(WANTED "" CACHE STRING "The programs to build")
add_custom_target(wanted ALL)
add_dependencies(wanted ${WANTED})
