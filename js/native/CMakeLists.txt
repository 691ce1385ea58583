# The WebAssembly modules. tools/build.mjs configures this with wasm32.cmake, and names what to export.
cmake_minimum_required(VERSION 3.18)
project(carom_wasm LANGUAGES C)

get_filename_component(top ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${top}/cmake/options.cmake)
find_program(WASM_OPT wasm-opt REQUIRED)
find_program(NODE node REQUIRED)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=opt OUTPUT_VARIABLE clangs_opt)
get_filename_component(llvm_tools "${clangs_opt}" DIRECTORY)
find_program(LLVM_LINK llvm-link HINTS ${llvm_tools} REQUIRED)
find_program(LLVM_OPT opt HINTS ${llvm_tools} REQUIRED)

# The default download must fit in 150 KB gzipped. Each saving below is in those terms, and changes no result.
# These were measured and save under 0.5 KB, or lose: Clang 19, Binaryen 121, the linker's own link-time
# optimisation, the multi-value ABI, and merging similar functions.

# find_sources(VARIABLE pattern...) takes patterns from the top of the checkout.
function(find_sources variable)
  list(TRANSFORM ARGN PREPEND ${top}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# These passes copy code, or keep values in more locals. Without them: 1.9 KB.
set(unhelpful_passes -disable-lsr -disable-machine-licm -disable-licm-promotion -enable-pre=false
                     -enable-load-pre=false -jump-threading-threshold=0)
# Left to make vectors of its own, Clang 14 would meet the fault that src/math/f64x2.h tells of.
set(simd_options -msimd128 -fno-vectorize -fno-slp-vectorize)
# Such a part is left as bitcode, to be optimised with the rest of its program.
set(as_bitcode -Oz -DCAROM_SMALL_CODE -emit-llvm "SHELL:-Xclang -disable-llvm-passes")

# add_part(NAME [UNITY] FILES file... OPTIONS flag...)
function(add_part target)
  cmake_parse_arguments(PARSE_ARGV 1 part UNITY "" "FILES;OPTIONS")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${part_FILES})
  carom_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${part_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${top}/include ${top}/src ${top}/stage ${top}/tests)
  # A module holds one set of kernels. In the plain builds the 128-bit ones are plain C.
  target_compile_definitions(${target} PRIVATE NDEBUG CAROM_NO_MEANINGS carom_kernels_scalar=carom_kernels_128)
  target_compile_options(${target} PRIVATE ${part_OPTIONS})
endfunction()

find_sources(scenes src/json/*.c src/scene/*.c)
find_sources(kernels src/kernels/*.c)
find_sources(engine src/*.c)
list(REMOVE_ITEM engine ${scenes} ${kernels})

set(small_engine ${engine} number.c) # 0.7 KB
list(REMOVE_ITEM small_engine ${top}/src/base/number.c)

set(simd_level -O2 -fno-unroll-loops)
set(plain_level -Oz -DCAROM_SMALL_CODE) # scalar code is longer, and only old browsers take it
list(TRANSFORM unhelpful_passes PREPEND "SHELL:-mllvm " OUTPUT_VARIABLE kernel_options)
foreach(build simd plain)
  add_part(kernels_${build} FILES ${top}/src/kernels/simd128.c
           OPTIONS ${${build}_level} ${kernel_options} ${${build}_options})
  add_part(copy_${build} FILES copy.c OPTIONS -Oz -fno-builtin -mbulk-memory ${${build}_options})
  add_part(engine_${build} UNITY FILES ${engine} OPTIONS ${as_bitcode} ${${build}_options})
  add_part(small_engine_${build} UNITY FILES ${small_engine} OPTIONS ${as_bitcode} ${${build}_options}
           -DCAROM_SMALL_DOWNLOAD)
endforeach()
add_part(scenes UNITY FILES ${scenes} OPTIONS ${as_bitcode})
add_part(host FILES host.c OPTIONS ${as_bitcode})
find_sources(stage stage/*.c)
add_part(stage FILES ${stage} OPTIONS ${as_bitcode})
find_sources(fingerprint tests/platforms/fingerprint.c tests/harness.c tests/support/*.c)
add_part(fingerprint FILES ${fingerprint} OPTIONS ${as_bitcode} [[-DCAROM_SOURCE_DIR="."]])
add_part(libc FILES libc.c OPTIONS -Oz -fno-builtin)

# for_functions(VARIABLE FILE FLAG) gives the optimiser's flag once for each name in a file, which stands for \\0.
function(for_functions variable file flag)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} names REGEX "^[a-z]")
  list(TRANSFORM names REPLACE ".+" "${flag}")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

# All is compiled for size alone, but for these.
for_functions(hot_functions hot_functions.txt "-force-remove-attribute=\\0:minsize")
for_functions(inlined_functions inlined_functions.txt "-force-attribute=\\0:alwaysinline")
# A short branch is smaller as a select.
set(llvm_options ${unhelpful_passes} -phi-node-folding-threshold=8 -two-entry-phi-node-folding-threshold=12)
# The default download has no room for more inlining.
set(inlining_for_size -inline-threshold=-25)
set(inlining_for_speed -inline-threshold=0 -inlinehint-threshold=1000)

# WebAssembly's C ABI copies each struct argument through memory. With the whole program in view, argument
# promotion passes a vector as two numbers instead: 4 KB. It must come before inlining, which Clang cannot do.
set(passes "internalize,globaldce,forceattrs,function(sroa,early-cse,instcombine),cgscc(argpromotion),function(sroa)")

# add_program(NAME BUILD ROOTS part...) keeps what is reached from the functions that the file ROOTS names.
function(add_program target build roots)
  set(bitcode ${ARGN})
  list(TRANSFORM bitcode REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  set(options ${llvm_options} ${inlining_for_size})
  set(attributes ${inlined_functions})
  if(target MATCHES "^(carom-scenes|stage)-simd")
    set(options ${llvm_options} ${inlining_for_speed})
    list(APPEND attributes ${hot_functions})
  endif()
  list(TRANSFORM options PREPEND "-mllvm;")
  separate_arguments(features UNIX_COMMAND "${CMAKE_C_FLAGS}")
  add_custom_command(OUTPUT ${target}.o DEPENDS ${ARGN} ${bitcode} ${roots} hot_functions.txt inlined_functions.txt
    COMMAND ${LLVM_LINK} ${bitcode} -o ${target}.bc
    COMMAND ${LLVM_OPT} -passes=${passes} -internalize-public-api-file=${roots} ${attributes}
            ${target}.bc -o ${target}.bc
    COMMAND ${CMAKE_C_COMPILER} --target=${CMAKE_C_COMPILER_TARGET} ${features} ${${build}_options} -Oz
            -ffp-contract=off -fno-slp-vectorize ${options} -c ${target}.bc -o ${target}.o
    COMMAND_EXPAND_LISTS VERBATIM COMMENT "")
  add_executable(${target} EXCLUDE_FROM_ALL ${target}.o)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE C)
  target_link_libraries(${target} PRIVATE kernels_${build} copy_${build})
  # Under 2 GiB, JavaScript never sees a pointer as a negative number. A page takes scenes from strangers.
  set(memory 2147483648)
  if("stage" IN_LIST ARGN)
    set(memory 536870912)
  endif()
  target_link_options(${target} PRIVATE LINKER:--stack-first,-z,stack-size=524288,--max-memory=${memory})
endfunction()

set(shrink ${top}/js/tools/shrink.mjs)
set(short_names ${PROJECT_BINARY_DIR}/short_names.json)
find_sources(shrink_sources js/tools/shrink.mjs js/tools/shrink/*.mjs)

function(add_module name build)
  set(target ${name}-${build})
  set(lists ${PROJECT_BINARY_DIR}/${name})
  add_program(${target} ${build} ${lists}.roots ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .linked.wasm LINK_DEPENDS "${shrink_sources};${short_names}")
  # Unless __wasm_call_ctors is exported, the linker wraps every export in libc's start and exit.
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry,--export=__wasm_call_ctors,@${lists}.exports)
  # A browser optimises a function only for its next call, so inlining long ones would make the start slow.
  # Building the control flow again from a flat form saves 0.4 KB.
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${WASM_OPT} -Oz --flatten --rereloop -Oz -Oz --traps-never-happen
            --one-caller-inline-max-function-size 30 --low-memory-unused --zero-filled-memory
            --strip-debug --strip-producers --strip-target-features
            $<TARGET_FILE:${target}> -o ${target}.wasm)
  # Respelling the module to suit gzip saves 10 KB.
  if("host" IN_LIST ARGN)
    target_link_libraries(${target} PRIVATE libc)
    set(tries 1)
    if(target STREQUAL carom-simd) # the one that is nearest the limit
      set(tries 4)
    endif()
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${NODE} ${shrink} ${target}.wasm ${target}.wasm ${short_names} ${tries})
  endif()
endfunction()

file(CONFIGURE OUTPUT main.roots CONTENT "main\n__main_argc_argv\n__main_void\n")
foreach(build simd plain)
  add_module(carom ${build} small_engine_${build} host)
  add_module(carom-scenes ${build} engine_${build} scenes host)
  add_module(stage ${build} engine_${build} scenes stage)
  add_program(fingerprint-${build} ${build} ${PROJECT_BINARY_DIR}/main.roots engine_${build} scenes fingerprint)
endforeach()

# So that one command builds any set of them side by side.
set(WANTED "" CACHE STRING "The programs to build")
add_custom_target(wanted ALL)
add_dependencies(wanted ${WANTED})
