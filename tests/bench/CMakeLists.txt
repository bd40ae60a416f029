# Each NAME_bench.cpp is a program, NAME-bench. `./run bench` runs it, or NAME_bench.sh if there is one.
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM stem)
    string(REPLACE _bench -bench target ${stem})
    add_executable(${target} ${source})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON) # lint reads unity files
    target_precompile_headers(${target} REUSE_FROM precompiled)
    target_link_libraries(${target} PRIVATE engine support)
    file(STRINGS ${source} window_includes REGEX "^#include .ui/")
    if(window_includes)
        target_link_libraries(${target} PRIVATE ui)
    endif()
endforeach()
