# Each becomes examples/NAME in the build folder. tests/docs/examples_test.sh checks what they print.
foreach(name aiming ball boat dash marble planets platformer pool rocket rollback shooter)
  add_executable(example_${name} ${name}.c)
  carom_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE carom::carom)
endforeach()

# The game includes "carom.h", as it would beside the single file. tests/docs/coins_test.sh plays it.
if(TARGET PkgConfig::CAROM_SDL)
  add_executable(example_coins coins.c)
  carom_configure(example_coins)
  set_target_properties(example_coins PROPERTIES OUTPUT_NAME coins)
  target_include_directories(example_coins PRIVATE ${PROJECT_SOURCE_DIR}/include/carom)
  target_compile_definitions(example_coins PRIVATE SDL_MAIN_HANDLED)
  target_link_libraries(example_coins PRIVATE carom::carom PkgConfig::CAROM_SDL)
endif()
