# A program of its own, so that the command line need not load Qt Gui, and a bad picture can crash only this.
add_executable(coppice-picture)
coppice_add_sources(coppice-picture ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(coppice-picture PRIVATE Qt6::Gui)
