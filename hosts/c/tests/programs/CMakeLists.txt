cmake_minimum_required(VERSION 3.20)
project(DenizenTests LANGUAGES C CXX)

find_package(Denizen REQUIRED)
link_libraries(Denizen::shared)
set(CMAKE_C_STANDARD 99)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_executable(tests main.c support.c play.c places.c worlds.c calls.c mistakes.c inspector.c header.cpp)
target_link_libraries(tests PRIVATE m)
add_executable(scenario scenario.c)
