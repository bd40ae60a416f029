add_executable(coppice-demo)
coppice_add_sources(coppice-demo ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(coppice-demo PRIVATE ../engine/rig/strict_model.cpp)
target_link_libraries(coppice-demo PRIVATE ui support)
