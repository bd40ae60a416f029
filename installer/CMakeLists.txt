include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/coppice)

install(TARGETS coppice coppice-cli coppice-picture)
install(FILES coppice.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES local.coppice.Coppice.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../resources/icon/coppice.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ../docs/ DESTINATION ${docs})

foreach(page coppice.1 coppice-cli.1 coppice-picture.1)
    set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${page}.gz)
    add_custom_command(OUTPUT ${compressed} DEPENDS ${page}
        COMMAND gzip -9 --no-name < ${CMAKE_CURRENT_SOURCE_DIR}/${page} > ${compressed})
    list(APPEND pages ${compressed})
endforeach()
add_custom_target(manual-pages ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The licences of Coppice and of what is compiled into it.
install(FILES ../LICENSE DESTINATION ${docs} RENAME copyright)
install(FILES ../resources/catalogue/LICENSE DESTINATION ${docs}/licences RENAME catalogue)
foreach(package node-prismjs bootstrap-icons libexpected-dev libsqlitecpp-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/licences RENAME ${package} OPTIONAL)
endforeach()

# `./run package` adds the dependencies that cannot be read off the programs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Coppice maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Long agent sessions with local or hosted models")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Coppice keeps each session as a tree, summarises in the background,\nand explains every cache break and its cost.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)
