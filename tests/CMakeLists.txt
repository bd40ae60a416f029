find_package(Qt6 REQUIRED COMPONENTS Test)

coppice_add_library(support PUBLIC session Qt6::Network Qt6::Test)
target_compile_definitions(support PUBLIC
    COPPICE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" COPPICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(bench)
add_subdirectory(demo)
if(NOT COPPICE_TESTS)
    return()
endif()
find_package(rapidcheck REQUIRED)

# Builds the tests in `folder` as one program, `folder`-tests, and gives CTest each *_test.cpp as a test of its own.
function(coppice_add_tests folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(NOT files)
        return()
    endif()
    add_executable(${folder}-tests main.cpp)
    coppice_add_sources(${folder}-tests ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    target_link_libraries(${folder}-tests PRIVATE support rapidcheck ${ARGN})
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${folder}-tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1800000)
    endforeach()
endfunction()

foreach(layer base settings session context costs store reports providers tools checkpoints compaction agent interchange)
    coppice_add_tests(${layer} ${layer})
endforeach()

target_link_libraries(tools-tests PRIVATE Qt6::Gui)
target_compile_options(tools-tests PRIVATE -UQT_GUI_LIB) # it makes pictures, but needs no display
add_dependencies(tools-tests coppice-picture)

add_subdirectory(fuzz)

coppice_add_tests(engine trials)
add_dependencies(engine-tests coppice-cli)

coppice_add_tests(ui ui)
target_sources(ui-tests PRIVATE engine/rig/strict_model.cpp)
target_include_directories(ui-tests PRIVATE .)
add_dependencies(ui-tests coppice)
get_directory_property(window_tests TESTS)
list(FILTER window_tests INCLUDE REGEX "^ui/")
# Only one window at a time can have the keyboard.
set_tests_properties(${window_tests} PROPERTIES RESOURCE_LOCK display)

coppice_add_tests(e2e engine)
add_dependencies(e2e-tests coppice-cli coppice-demo)
set_tests_properties(e2e/llama_compaction_test e2e/wire_formats_test PROPERTIES COST 300) # the slowest start first
