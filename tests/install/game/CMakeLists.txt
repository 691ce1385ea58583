# A game outside the checkout. It fetches Carom if CAROM_URL is given, and finds an installed one if not.
cmake_minimum_required(VERSION 3.18)
project(game LANGUAGES C)

if(CAROM_URL)
  include(FetchContent)
  FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(carom)
else()
  find_package(carom 1.0 REQUIRED)
  add_executable(shared_game game.c)
  target_link_libraries(shared_game PRIVATE carom::shared)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE carom::carom)
