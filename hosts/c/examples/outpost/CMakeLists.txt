cmake_minimum_required(VERSION 3.20)
project(Outpost LANGUAGES C)

find_package(Denizen 0.1 REQUIRED)

add_executable(outpost outpost.c)
target_link_libraries(outpost PRIVATE Denizen::shared)

add_executable(outpost_static outpost.c)
target_link_libraries(outpost_static PRIVATE Denizen::static)
