# One precompiled header serves every target.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "// Carries the header.\n")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(precompiled PRIVATE Qt6::Core tl::expected)
target_precompile_headers(precompiled PRIVATE
    <algorithm> <chrono> <functional> <memory> <optional> <ranges> <variant> <tl/expected.hpp>
    <QAbstractListModel> <QCoreApplication> <QDateTime> <QDir> <QElapsedTimer> <QFuture> <QFutureWatcher> <QJsonArray>
    <QJsonDocument> <QJsonObject> <QPointer> <QProcess> <QPromise> <QRegularExpression> <QSet> <QTimer> <QUrl>)

# Gives `target` the C++ files in and below `folder`. The files of one folder compile as one unit, which is several
# times quicker to build and to lint; so their file-local names must differ.
function(coppice_add_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    # AUTOMOC looks again only when a file that it already knows has changed, and would miss a new header.
    if(NOT sources STREQUAL "${COPPICE_SOURCES_OF_${target}}")
        set(COPPICE_SOURCES_OF_${target} "${sources}" CACHE INTERNAL "")
        file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    target_precompile_headers(${target} REUSE_FROM precompiled)
endfunction()

# Makes the folder `name` a library. Only targets that link it can include "name/...", which keeps the layers apart.
function(coppice_add_library name)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    set(includes ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${includes})
    file(CREATE_LINK ${folder} ${includes}/${name} SYMBOLIC)

    add_library(${name} STATIC)
    coppice_add_sources(${name} ${folder})
    target_include_directories(${name} PUBLIC ${includes})
    target_link_libraries(${name} ${ARGN})
endfunction()

# Embeds resources/`folder` in `target`, to be read as ":/folder/...".
function(coppice_embed target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
endfunction()
