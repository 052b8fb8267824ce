# The distribution's Python, which is the one that has the distribution's PyOpenCL, unless another is named.
if(NOT Python3_EXECUTABLE AND NOT Python3_ROOT_DIR AND EXISTS /usr/bin/python3)
    set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 3.9 QUIET COMPONENTS Interpreter Development.Embed)
if(NOT Python3_FOUND)
    return()
endif()

file(READ vector_add.py script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS vector_add.py)
file(CONFIGURE OUTPUT vector_add.inc CONTENT [[R"python(@script@)python"]] @ONLY)

speedlab_backend(pyopencl *.cpp)
# The OpenCL helper's own code finds the device, so that both backends mean the same one by an address.
target_link_libraries(speedlab-pyopencl PRIVATE speedlab_opencl_driver Python3::Python)
target_include_directories(speedlab-pyopencl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(speedlab-pyopencl PRIVATE SPEEDLAB_PYTHON="${Python3_EXECUTABLE}")
