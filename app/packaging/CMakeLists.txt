install(TARGETS speedlab DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/resources/speedlab.desktop DESTINATION share/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/speedlab.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME speedlab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/speedlab OPTIONAL)

cmake_path(APPEND QT6_INSTALL_PREFIX ${QT6_INSTALL_PLUGINS} OUTPUT_VARIABLE qtPlugins)
add_custom_target(portable
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portable.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
            ${qtPlugins}
    COMMENT "Packing speedlab-portable.tar.gz"
    VERBATIM)
add_dependencies(portable speedlab)
