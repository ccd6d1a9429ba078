# Installs the libraries that cargo has built, with their header, as the package `Denizen`.
cmake_minimum_required(VERSION 3.20)

file(STRINGS ../Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(Denizen VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(DENIZEN_LIBRARY_DIR "${PROJECT_SOURCE_DIR}/../target/release" CACHE PATH "Where cargo put the libraries")
if(WIN32)
    set(shared denizen_c.dll)
else()
    set(shared libdenizen_c${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
set(static ${CMAKE_STATIC_LIBRARY_PREFIX}denizen_c${CMAKE_STATIC_LIBRARY_SUFFIX})
if(NOT EXISTS "${DENIZEN_LIBRARY_DIR}/${shared}")
    message(FATAL_ERROR "${DENIZEN_LIBRARY_DIR} has no ${shared}: run `cargo build --release -p denizen-c` in hosts")
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Denizen)
configure_package_config_file(cmake/DenizenConfig.cmake.in DenizenConfig.cmake
    INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
# A later release only adds to the interface.
write_basic_package_version_file(DenizenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(FILES include/denizen.h TYPE INCLUDE)
install(FILES "${DENIZEN_LIBRARY_DIR}/${static}" TYPE LIB)
if(WIN32)
    install(PROGRAMS "${DENIZEN_LIBRARY_DIR}/${shared}" TYPE BIN)
    # The import libraries of MinGW and of Microsoft's linker. Cargo makes the one for its toolchain.
    install(FILES "${DENIZEN_LIBRARY_DIR}/libdenizen_c.dll.a" "${DENIZEN_LIBRARY_DIR}/denizen_c.dll.lib" TYPE LIB OPTIONAL)
else()
    install(FILES "${DENIZEN_LIBRARY_DIR}/${shared}" TYPE LIB)
endif()
install(FILES "${PROJECT_BINARY_DIR}/DenizenConfig.cmake" "${PROJECT_BINARY_DIR}/DenizenConfigVersion.cmake"
    DESTINATION ${package_dir})
