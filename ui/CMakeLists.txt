# The QML module "Coppice": the view-models below ui/ and the views below qml/. Both are flat name spaces, so the
# names of headers and of QML files must differ across their folders.
set(QML_SOURCE_DIR ${PROJECT_SOURCE_DIR}/qml)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/ui)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/ui/ui SYMBOLIC)

add_library(ui STATIC)
coppice_add_sources(ui ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(ui PUBLIC ${PROJECT_BINARY_DIR}/include/ui)
target_link_libraries(ui PUBLIC engine Qt6::Quick PRIVATE Qt6::QuickControls2 Qt6::Svg PkgConfig::md4c)

file(GLOB_RECURSE views CONFIGURE_DEPENDS ${QML_SOURCE_DIR}/*.qml)
set(live_qmldir "module Coppice\n")
foreach(view IN LISTS views)
    cmake_path(RELATIVE_PATH view BASE_DIRECTORY ${QML_SOURCE_DIR} OUTPUT_VARIABLE alias)
    cmake_path(GET view STEM type)
    set_source_files_properties(${view} PROPERTIES QT_RESOURCE_ALIAS ${alias})
    if(alias MATCHES "^singletons/")
        set_source_files_properties(${view} PROPERTIES QT_QML_SINGLETON_TYPE TRUE)
        string(APPEND live_qmldir "singleton ")
    endif()
    string(APPEND live_qmldir "${type} 1.0 source/${alias}\n")
endforeach()

# A debug build reads the views from the source folder, so an edit needs no build.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    set(cachegen NO_CACHEGEN)
    set(import_path ${PROJECT_BINARY_DIR}/live)
    set(main_view file://${import_path}/Coppice/source/shell/Main.qml)
    file(CONFIGURE OUTPUT ${import_path}/Coppice/qmldir CONTENT "${live_qmldir}")
    file(CREATE_LINK ${QML_SOURCE_DIR} ${import_path}/Coppice/source SYMBOLIC)
else()
    set(COPPICE_COMPILED_VIEWS ON)
    set(import_path qrc:/qt/qml)
    set(main_view ${import_path}/Coppice/shell/Main.qml)
endif()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/ui/qml_location.h CONTENT [[
#pragma once

#cmakedefine COPPICE_COMPILED_VIEWS

constexpr char qmlImportPath[] = "${import_path}";
constexpr char qmlMainView[] = "${main_view}";
]])

set_target_properties(ui PROPERTIES QT_QMLCACHEGEN_ARGUMENTS --only-bytecode) # C++ for each view takes minutes
if(QT_KNOWN_POLICY_QTP0004)
    qt_policy(SET QTP0004 NEW) # the views of every folder belong to the module
endif()
qt_add_qml_module(ui
    URI Coppice
    VERSION 1.0
    RESOURCE_PREFIX /qt/qml
    OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml/Coppice
    DEPENDENCIES QtQuick
    QML_FILES ${views}
    NO_PLUGIN
    ${cachegen})

get_target_property(bytecode ui SOURCES)
list(FILTER bytecode INCLUDE REGEX "/qmlcache/.*_qml\\.cpp$")
set_source_files_properties(${bytecode} PROPERTIES UNITY_GROUP bytecode)

# The generated registration includes each header by its bare name.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${CMAKE_CURRENT_SOURCE_DIR}/* ${CMAKE_CURRENT_SOURCE_DIR}/*/*)
list(FILTER folders EXCLUDE REGEX "\\.[a-z]+$")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/ui_qmltyperegistrations.cpp
    PROPERTIES INCLUDE_DIRECTORIES "${folders}")

find_path(BOOTSTRAP_ICONS_DIR gear.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
file(GLOB icons ${BOOTSTRAP_ICONS_DIR}/*.svg)
list(TRANSFORM icons REPLACE "(.*/)(.*)" "<file alias=\"\\2\">\\1\\2</file>")
list(JOIN icons "\n" icons)
file(CONFIGURE OUTPUT icons.qrc CONTENT "<RCC><qresource prefix=\"/icons\">\n${icons}\n</qresource></RCC>\n")
qt_add_resources(icon_sources ${CMAKE_CURRENT_BINARY_DIR}/icons.qrc)
target_sources(ui PRIVATE ${icon_sources})

# A folder with needs of its own, such as a library or embedded files, states them in a .cmake file.
file(GLOB extras CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/*.cmake)
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()
