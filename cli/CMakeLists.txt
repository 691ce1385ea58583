set(platform posix)
if(WIN32)
  set(platform windows)
endif()

add_executable(carom_command main.c platform/${platform}.c
  commands/arguments.c commands/check.c commands/help.c commands/run.c commands/schema.c
  io/builtin_scenes.c io/console.c io/file_watch.c io/files.c io/progress.c import/recognize.c
  output/report.c output/rows.c output/run_state.c output/table.c
  output/schema.c output/schema_json.c output/schema_markdown.c)
carom_configure(carom_command)
set_target_properties(carom_command PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(carom_command PRIVATE .)
target_link_libraries(carom_command PRIVATE carom_open carom_host)

# The built-in scenes, and as much of the playground as there are libraries for. commands/unavailable.c stands
# in for the rest.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.json)
add_custom_command(OUTPUT scenes.c
  COMMAND ${CMAKE_COMMAND} -Dfolder=${PROJECT_SOURCE_DIR}/scenes -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_scenes.cmake
  DEPENDS ${scene_files} embed_scenes.cmake
  COMMENT "Building the scenes into the command" VERBATIM)
add_library(carom_scenes STATIC EXCLUDE_FROM_ALL scenes.c)
set_target_properties(carom_scenes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(carom_scenes PRIVATE .)

add_library(carom_host OBJECT commands/unavailable.c)
carom_configure(carom_host)
target_include_directories(carom_host PRIVATE .)
target_link_libraries(carom_host PUBLIC carom_open carom_scenes)

# A cross build would find this machine's libraries, unless pkg-config has been told of the target's.
if(NOT CMAKE_CROSSCOMPILING OR DEFINED ENV{PKG_CONFIG_LIBDIR})
  find_package(PkgConfig QUIET)
endif()
include(import/import.cmake)
if(NOT CAROM_PLAYGROUND)
  return()
endif()

target_sources(carom_host PRIVATE commands/plot.c host/open_scene.c output/chart.c)
target_link_libraries(carom_host PUBLIC carom_stage)
target_compile_definitions(carom_host PRIVATE CAROM_HAS_PLOT)

if(PKG_CONFIG_FOUND)
  pkg_check_modules(CAROM_PAINT QUIET IMPORTED_TARGET GLOBAL pangocairo cgif>=0.3)
  carom_find_sdl()
endif()

if(CAROM_PAINT_FOUND)
  target_sources(carom_host PRIVATE commands/render.c graphics/canvas.c graphics/gif.c graphics/raster_discs.c)
  target_link_libraries(carom_host PUBLIC PkgConfig::CAROM_PAINT)
  target_compile_definitions(carom_host PRIVATE CAROM_HAS_RENDER)
endif()
if(CAROM_PAINT_FOUND AND CAROM_SDL_FOUND)
  target_sources(carom_host PRIVATE commands/play.c
    desktop/audio_output.c desktop/input.c desktop/scene_files.c desktop/store_file.c
    desktop/window.c)
  target_link_libraries(carom_host PUBLIC PkgConfig::CAROM_SDL)
  target_compile_definitions(carom_host PRIVATE CAROM_HAS_PLAY SDL_MAIN_HANDLED)
else()
  message(STATUS "Building without carom play, which needs SDL2, cairo, Pango and cgif; carom render needs all but SDL2")
endif()
