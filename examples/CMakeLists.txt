# Each becomes examples/NAME in the build folder. tests/docs/examples_test.sh checks what they print.
foreach(name aiming ball marble platformer rocket rollback)
  add_executable(example_${name} ${name}.c)
  carom_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE carom::carom)
endforeach()
