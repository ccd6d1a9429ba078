cmake_minimum_required(VERSION 3.20)
project(Outpost LANGUAGES C)

find_package(Denizen 0.1 REQUIRED)

add_executable(outpost outpost.c)
target_link_libraries(outpost PRIVATE Denizen::shared)
if(WIN32)
    # Windows looks for a DLL beside the program.
    add_custom_command(TARGET outpost POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:Denizen::shared> $<TARGET_FILE_DIR:outpost>)
endif()

if(TARGET Denizen::static)
    add_executable(outpost_static outpost.c)
    target_link_libraries(outpost_static PRIVATE Denizen::static)
endif()
