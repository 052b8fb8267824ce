# The programs carry the kernels' text, so that they run from anywhere.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl)
set(table ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.inc)
add_custom_command(OUTPUT ${table}
    COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -P embed.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${kernels} embed.cmake)
add_custom_target(speedlab_kernel_files DEPENDS ${table})
