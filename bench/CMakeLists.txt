add_executable(carom_bench
  accuracy.c calls.c chart.c cliffs.c engine_carom.c flaws.c games.c levels.c main.c plan.c races.c rigs.c spikes.c
  tables.c timing.c)
carom_configure(carom_bench)
set_target_properties(carom_bench PROPERTIES OUTPUT_NAME carom-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_bench PRIVATE carom::carom)

# The measuring stick is used only if it is installed; name its prefix in CMAKE_PREFIX_PATH.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  find_package(Threads REQUIRED)
  target_sources(carom_bench PRIVATE engine_box2d.c)
  target_compile_definitions(carom_bench PRIVATE CAROM_BENCH_BOX2D)
  target_link_libraries(carom_bench PRIVATE box2d::box2d Threads::Threads)
endif()

# That every table can be made. No time is judged.
add_test(NAME bench/tables COMMAND carom_bench --runs 1 --scale 0.01 --seconds 0.05 --chart ratios.svg)
