# Writes TABLE: a C++ initialiser {"path", "text"} for each .cl file below this folder.
file(GLOB_RECURSE kernels RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.cl)
file(WRITE ${TABLE} "")
foreach(kernel IN LISTS kernels)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${kernel} text)
    file(APPEND ${TABLE} "{\"${kernel}\", R\"kernel(${text})kernel\"},\n")
endforeach()
