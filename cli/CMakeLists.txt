set(platform posix)
if(WIN32)
  set(platform windows)
endif()

add_subdirectory(host)

add_executable(carom_command
  arguments.c check.c console.c files.c help.c main.c platform_${platform}.c progress.c report.c rows.c run.c
  scene_view.c schema.c schema_json.c schema_tables.c table.c)
carom_configure(carom_command)
set_target_properties(carom_command PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(carom_command PRIVATE .)
target_link_libraries(carom_command PRIVATE carom_open carom_host)
