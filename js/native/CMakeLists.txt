# The WebAssembly modules. tools/build.mjs configures this with wasm32.cmake, and lists what to export.
cmake_minimum_required(VERSION 3.18)
project(carom_wasm LANGUAGES C)

get_filename_component(top ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${top}/cmake/options.cmake)
find_program(WASM_OPT wasm-opt REQUIRED)

function(add_part target)
  cmake_parse_arguments(PARSE_ARGV 1 part UNITY "" "FILES;EXCEPT;OPTIONS")
  list(TRANSFORM part_FILES PREPEND ${top}/)
  list(TRANSFORM part_EXCEPT PREPEND ${top}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part_FILES})
  list(REMOVE_ITEM sources ${part_EXCEPT} "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  carom_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${part_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${top}/include ${top}/src ${top}/stage ${top}/tests)
  # A module holds one set of kernels. In the plain builds the 128-bit ones are plain C.
  target_compile_definitions(${target} PRIVATE NDEBUG CAROM_NO_MEANINGS carom_kernels_scalar=carom_kernels_128)
  target_compile_options(${target} PRIVATE ${part_OPTIONS})
endfunction()

# Where a step of a large scene spends its time is compiled for speed, and the rest for size.
set(hot base/sort collide/broadphase collide/pairs collide/tree geometry/manifold math/elementary
        step/collision step/contacts step/course step/finish step/foresight step/impacts step/paths
        step/response step/solver)
list(TRANSFORM hot REPLACE ".+" "src/\\0.c")
set(kernels src/kernels/avx2.c src/kernels/scalar.c src/kernels/simd128.c)
add_part(hot UNITY OPTIONS -Os FILES ${hot})
add_part(cold UNITY OPTIONS -Oz FILES src/*.c EXCEPT ${hot} ${kernels})

# Only the kernels differ between the SIMD and the plain builds.
add_part(kernels_simd OPTIONS -O2 -msimd128 FILES src/kernels/simd128.c)
add_part(kernels_plain OPTIONS -O2 FILES src/kernels/simd128.c)
add_part(package OPTIONS -Oz FILES js/native/*.c)
add_part(stage OPTIONS -Os FILES stage/*.c)
add_part(fingerprint OPTIONS -O1 FILES tests/platforms/fingerprint.c tests/harness.c tests/support/*.c)
target_compile_definitions(fingerprint PRIVATE CAROM_SOURCE_DIR=".")

# Memory stays under 2 GiB, so that JavaScript never sees a pointer as a negative number.
function(add_program target build)
  add_executable(${target} EXCLUDE_FROM_ALL)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE hot cold kernels_${build} ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--stack-first,-z,stack-size=524288,--max-memory=2147483648)
endfunction()

function(add_module name build)
  set(target ${name}-${build})
  set(exports ${PROJECT_BINARY_DIR}/${name}.exports)
  add_program(${target} ${build} ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .linked.wasm LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry,@${exports})
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${WASM_OPT} -Os --low-memory-unused --zero-filled-memory --strip-debug --strip-producers
            --strip-target-features $<TARGET_FILE:${target}> -o ${target}.wasm)
endfunction()

foreach(build simd plain)
  add_module(carom ${build} package)
  add_module(carom-scenes ${build} package)
  add_module(stage ${build} stage)
  add_program(fingerprint-${build} ${build} fingerprint)
endforeach()
