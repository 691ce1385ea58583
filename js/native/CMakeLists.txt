# The WebAssembly modules. tools/build.mjs configures this with wasm32.cmake, and names what to export.
cmake_minimum_required(VERSION 3.18)
project(carom_wasm LANGUAGES C)

get_filename_component(top ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${top}/cmake/options.cmake)
find_program(WASM_OPT wasm-opt REQUIRED)
find_program(NODE node REQUIRED)

# The default download must fit in 150 KB gzipped. Each saving below is in those terms, and changes no result.
# These were measured and save under 0.5 KB, or lose: Clang 19, Binaryen 121, link-time optimisation, passing
# structs as several values, and merging similar functions.

# find_sources(VARIABLE pattern...) takes patterns from the top of the checkout.
function(find_sources variable)
  list(TRANSFORM ARGN PREPEND ${top}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# add_part(NAME FILES file... OPTIONS flag...)
function(add_part target)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "FILES;OPTIONS")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${part_FILES})
  carom_configure(${target})
  target_include_directories(${target} PRIVATE ${top}/include ${top}/src ${top}/stage ${top}/tests)
  # A module holds one set of kernels. In the plain builds the 128-bit ones are plain C.
  target_compile_definitions(${target} PRIVATE NDEBUG CAROM_NO_MEANINGS carom_kernels_scalar=carom_kernels_128)
  # Loop strength reduction trades an index for several pointers, each a local to set up and step: 1.4 KB.
  target_compile_options(${target} PRIVATE "SHELL:-mllvm -disable-lsr" ${part_OPTIONS})
endfunction()

find_sources(scenes src/json/*.c src/scene/*.c)
find_sources(kernels src/kernels/*.c)
file(GLOB stages CONFIGURE_DEPENDS ${top}/src/step/*.c)
find_sources(contacts src/collide/*.c src/geometry/*.c src/step/narrowphase/*.c src/step/constraints/*.c)
find_sources(rest src/*.c)
list(FILTER contacts EXCLUDE REGEX "/(rig[a-z_]*|joint_rows|overlap|jam|deep_contacts|crushing|outline|trapezoids)\\.c$")
list(REMOVE_ITEM rest ${stages} ${contacts} ${scenes} ${kernels})

# The code that every body and contact goes through is inlined, and the rest is compiled for size alone. -Oz for
# that too would save 3 KB gzipped, and take a tenth longer over a pile.
set(simd_level -Os)
set(plain_level -Oz -DCAROM_SMALL_CODE) # scalar code is longer, and only old browsers take it
# Left to make vectors of its own, Clang 14 would meet the fault that src/math/f64x2.h tells of.
set(simd_options -msimd128 -fno-vectorize -fno-slp-vectorize)
foreach(build simd plain)
  add_part(kernels_${build} FILES ${top}/src/kernels/simd128.c OPTIONS -O2 ${${build}_options})
  add_part(hot_${build} FILES ${stages} ${contacts} OPTIONS ${${build}_level} ${${build}_options})
  add_part(rest_${build} FILES ${rest} OPTIONS -Oz -DCAROM_SMALL_CODE ${${build}_options})
  set_target_properties(hot_${build} rest_${build} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()

add_part(scenes FILES ${scenes} OPTIONS -Oz)
set_target_properties(scenes PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_part(package FILES host.c libc.c OPTIONS -Oz -fno-builtin)
find_sources(stage stage/*.c)
add_part(stage FILES ${stage} OPTIONS -Os)
find_sources(fingerprint tests/platforms/fingerprint.c tests/harness.c tests/support/*.c)
add_part(fingerprint FILES ${fingerprint} OPTIONS -O1 [[-DCAROM_SOURCE_DIR="."]])

function(add_program target build)
  # Under 2 GiB, JavaScript never sees a pointer as a negative number. A page takes scenes from strangers.
  set(memory 2147483648)
  if("stage" IN_LIST ARGN)
    set(memory 536870912)
  endif()
  add_executable(${target} EXCLUDE_FROM_ALL)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE rest_${build} hot_${build} kernels_${build} ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--stack-first,-z,stack-size=524288,--max-memory=${memory})
endfunction()

set(shrink ${top}/js/tools/shrink.mjs)
find_sources(shrink_sources js/tools/shrink.mjs js/tools/shrink/*.mjs)

function(add_module name build)
  set(target ${name}-${build})
  set(exports ${PROJECT_BINARY_DIR}/${name}.exports)
  add_program(${target} ${build} ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .linked.wasm LINK_DEPENDS "${exports};${shrink_sources}")
  # Unless __wasm_call_ctors is exported, the linker wraps every export in libc's start and exit.
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry,--export=__wasm_call_ctors,@${exports})
  # A browser optimises a function only for its next call, so inlining long ones would make the start slow.
  # Building the control flow again from a flat form saves 0.6 KB.
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${WASM_OPT} -Oz --flatten --rereloop -Oz -Oz --traps-never-happen
            --one-caller-inline-max-function-size 200 --low-memory-unused --zero-filled-memory
            --strip-debug --strip-producers --strip-target-features
            $<TARGET_FILE:${target}> -o ${target}.wasm)
  # Numbering the locals and functions to suit gzip saves 12 KB.
  if("package" IN_LIST ARGN)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${NODE} ${shrink} ${target}.wasm ${target}.wasm)
  endif()
endfunction()

foreach(build simd plain)
  add_module(carom ${build} package)
  add_module(carom-scenes ${build} package scenes)
  add_module(stage ${build} stage scenes)
  add_program(fingerprint-${build} ${build} fingerprint scenes)
endforeach()

# So that one command builds any set of them side by side.
set(WANTED "" CACHE STRING "The programs to build")
add_custom_target(wanted ALL)
add_dependencies(wanted ${WANTED})
