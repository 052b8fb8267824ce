find_package(OpenCL REQUIRED)

# What finds and describes a device, which the PyOpenCL helper shares.
add_library(speedlab_opencl_driver STATIC)
speedlab_add_sources(speedlab_opencl_driver driver/*.cpp)
target_link_libraries(speedlab_opencl_driver PUBLIC speedlab_core OpenCL::OpenCL)
target_precompile_headers(speedlab_opencl_driver REUSE_FROM speedlab_core)

speedlab_backend(opencl *.cpp runtime/*.cpp operations/*.cpp factors/*.cpp nmf/*.cpp variants/*.cpp split/*.cpp)
target_link_libraries(speedlab-opencl PRIVATE speedlab_opencl_driver)
target_precompile_headers(speedlab-opencl PRIVATE ${SPEEDLAB_COMMON_HEADERS} driver/api.h)

# CLBlast is optional, and is loaded when first used.
find_path(CLBLAST_INCLUDE_DIR clblast_c.h)
if(CLBLAST_INCLUDE_DIR)
    speedlab_add_sources(speedlab-opencl clblast/*.cpp)
    target_include_directories(speedlab-opencl SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})
    target_compile_definitions(speedlab-opencl PRIVATE SPEEDLAB_HAS_CLBLAST)
endif()

# It needs the constants of a later OpenCL than the others have.
set_source_files_properties(driver/property_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
