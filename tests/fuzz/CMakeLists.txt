coppice_add_library(parsers PUBLIC base PRIVATE interchange providers tools)

add_executable(fuzz-seeds seeds.cpp)
target_compile_definitions(fuzz-seeds PRIVATE COPPICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME fuzz/seeds COMMAND fuzz-seeds)

# Without libFuzzer it cannot be linked, but it is still compiled.
if(COPPICE_FUZZ)
    add_executable(fuzzer fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzzer OBJECT fuzzer.cpp)
endif()

foreach(target fuzz-seeds fuzzer)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON) # lint reads unity files
    target_precompile_headers(${target} REUSE_FROM precompiled)
    target_link_libraries(${target} PRIVATE parsers)
endforeach()
