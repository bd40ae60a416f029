# Embeds Prism's grammars, which the node-prismjs package holds as plain files.
find_path(PRISM_DIR components/prism-core.min.js PATHS /usr/share/nodejs/prismjs REQUIRED)
file(GLOB grammars ${PRISM_DIR}/components/prism-*.min.js)
qt_add_resources(ui grammars PREFIX /prism BASE ${PRISM_DIR} FILES ${grammars} ${PRISM_DIR}/components.json)
coppice_embed(ui prism)
