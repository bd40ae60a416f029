add_executable(coppice-cli)
coppice_add_sources(coppice-cli ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(coppice-cli PRIVATE COPPICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(coppice-cli PRIVATE engine trials)
