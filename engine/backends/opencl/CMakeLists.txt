# What finds and describes a device, which the PyOpenCL helper shares.
add_library(speedlab_opencl_driver STATIC)
speedlab_add_sources(speedlab_opencl_driver driver/*.cpp)
target_link_libraries(speedlab_opencl_driver PUBLIC speedlab_opencl_loader speedlab_algorithms)
target_precompile_headers(speedlab_opencl_driver REUSE_FROM speedlab_core)
speedlab_optimise_lightly(speedlab_opencl_driver)

speedlab_backend(opencl *.cpp runtime/*.cpp problems/*.cpp split/*.cpp)
target_link_libraries(speedlab-opencl PRIVATE speedlab_opencl_driver)
target_precompile_headers(speedlab-opencl REUSE_FROM speedlab_core)
speedlab_optimise_moderately(speedlab-opencl)

# CLBlast is optional, and is loaded when first used.
find_path(CLBLAST_INCLUDE_DIR clblast_c.h)
if(CLBLAST_INCLUDE_DIR)
    speedlab_add_sources(speedlab-opencl clblast/*.cpp)
    target_include_directories(speedlab-opencl SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})
    set(libraries clblast)
endif()

speedlab_add_parts(speedlab-opencl split ${libraries})
speedlab_list_found(opencl_variants.h INCLUDE backends/opencl/runtime/cl_job.h TYPE ClVariants LIST foundVariants
    PARTS opencl ${libraries})
speedlab_list_found(splitters.h INCLUDE backends/opencl/split/split_run.h TYPE Splitter LIST foundSplitters PARTS split)

# It needs the constants of a later OpenCL than the others have, and is only a table.
set_source_files_properties(driver/property_table.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O0)

add_subdirectory(oclgrind)
