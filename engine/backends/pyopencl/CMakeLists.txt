# The distribution's Python, which is the one that has the distribution's PyOpenCL, unless another is named.
if(NOT Python3_EXECUTABLE AND NOT Python3_ROOT_DIR AND EXISTS /usr/bin/python3)
    set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 3.9 QUIET COMPONENTS Interpreter Development.Embed)
if(NOT Python3_FOUND)
    return()
endif()

# Each algorithms/<name>/<script>.py becomes a string, in <name>/<script>.inc.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${SPEEDLAB_ALGORITHM_DIR} ${SPEEDLAB_ALGORITHM_DIR}/*/*.py)
foreach(path IN LISTS scripts)
    file(READ ${SPEEDLAB_ALGORITHM_DIR}/${path} script)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SPEEDLAB_ALGORITHM_DIR}/${path})
    cmake_path(REPLACE_EXTENSION path .inc)
    file(CONFIGURE OUTPUT ${path} CONTENT [[R"python(@script@)python"]] @ONLY)
endforeach()

speedlab_backend(pyopencl *.cpp runtime/*.cpp)
speedlab_list_found(pyopencl_variants.h INCLUDE backends/pyopencl/runtime/python_job.h TYPE PythonVariants
    LIST foundVariants PARTS pyopencl)
# The OpenCL helper's own code finds the device, so that both backends mean the same one by an address.
target_link_libraries(speedlab-pyopencl PRIVATE speedlab_opencl_driver Python3::Python)
target_precompile_headers(speedlab-pyopencl REUSE_FROM speedlab_core)
target_include_directories(speedlab-pyopencl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(speedlab-pyopencl PRIVATE SPEEDLAB_PYTHON="${Python3_EXECUTABLE}")
