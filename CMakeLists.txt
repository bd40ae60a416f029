cmake_minimum_required(VERSION 3.25)
project(Coppice VERSION 0.1.0 LANGUAGES CXX)

option(COPPICE_TESTS "Build the tests" OFF)
option(COPPICE_FUZZ "Link tests/fuzz with libFuzzer" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Toolchain)
include(Dependencies)
include(Targets)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app/cli)
add_subdirectory(app/picture)
add_subdirectory(app/desktop)
add_subdirectory(installer)

if(COPPICE_TESTS)
    enable_testing()
    add_subdirectory(tests)
else()
    add_subdirectory(tests EXCLUDE_FROM_ALL) # the demo and the benchmarks, built on request
endif()
