# The WebAssembly modules. tools/build.mjs configures this with wasm32.cmake, and lists what to export.
cmake_minimum_required(VERSION 3.18)
project(carom_wasm LANGUAGES C)

get_filename_component(top ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${top}/cmake/options.cmake)
find_program(WASM_OPT wasm-opt REQUIRED)

function(add_part target)
  cmake_parse_arguments(PARSE_ARGV 1 part UNITY "" "FILES;OPTIONS")
  list(TRANSFORM part_FILES PREPEND ${top}/)
  file(GLOB sources CONFIGURE_DEPENDS ${part_FILES})
  add_library(${target} OBJECT ${sources})
  carom_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${part_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${top}/include ${top}/src)
  target_compile_definitions(${target} PRIVATE NDEBUG)
  target_compile_options(${target} PRIVATE ${part_OPTIONS})
endfunction()

# What runs in a step is compiled for speed, and the rest for size.
add_part(stepping UNITY OPTIONS -O2 FILES src/base/sort.c src/math/*.c src/geometry/*.c src/collide/*.c src/step/*.c)
add_part(interface UNITY OPTIONS -Oz FILES src/base/*.c src/defs/*.c src/json/*.c src/scene/*.c src/world/*.c)
get_target_property(sources interface SOURCES)
list(FILTER sources EXCLUDE REGEX "base/sort.c$")
set_target_properties(interface PROPERTIES SOURCES "${sources}")

# Only the kernels differ between the two builds.
add_part(kernels_simd OPTIONS -O2 -msimd128 FILES src/kernels/*.c)
add_part(kernels_plain OPTIONS -O2 FILES src/kernels/*.c)
add_part(package OPTIONS -Oz FILES js/native/*.c)
add_part(stage OPTIONS -O2 FILES stage/*.c js/native/hook.c)

# Memory stays under 2 GiB, so that JavaScript never sees a pointer as a negative number.
function(add_modules name)
  foreach(build simd plain)
    set(target ${name}-${build})
    set(exports ${PROJECT_BINARY_DIR}/${name}.exports)
    add_executable(${target} EXCLUDE_FROM_ALL)
    set_target_properties(${target} PROPERTIES SUFFIX .linked.wasm LINK_DEPENDS ${exports})
    target_link_libraries(${target} PRIVATE stepping interface kernels_${build} ${ARGN})
    target_link_options(${target} PRIVATE -nostartfiles -Wl,@${exports}
      LINKER:--no-entry,--stack-first,-z,stack-size=524288,--max-memory=2147483648)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${WASM_OPT} -Os --strip-debug --strip-producers --strip-target-features
              $<TARGET_FILE:${target}> -o ${target}.wasm)
  endforeach()
endfunction()

add_modules(carom package)
add_modules(stage stage)
