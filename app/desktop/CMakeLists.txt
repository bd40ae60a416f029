find_package(Qt6 REQUIRED COMPONENTS DBus)

add_executable(coppice)
coppice_add_sources(coppice ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(coppice PRIVATE COPPICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(coppice PRIVATE ui Qt6::DBus)
add_dependencies(coppice coppice-picture)
coppice_embed(coppice icon)
