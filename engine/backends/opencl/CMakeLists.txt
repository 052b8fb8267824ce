find_package(OpenCL REQUIRED)

speedlab_backend(opencl *.cpp runtime/*.cpp operations/*.cpp factors/*.cpp nmf/*.cpp variants/*.cpp split/*.cpp)
target_link_libraries(speedlab-opencl PRIVATE OpenCL::OpenCL)
target_precompile_headers(speedlab-opencl PRIVATE ${SPEEDLAB_COMMON_HEADERS} runtime/api.h)

# CLBlast is optional, and is loaded when first used.
find_path(CLBLAST_INCLUDE_DIR clblast_c.h)
if(CLBLAST_INCLUDE_DIR)
    speedlab_add_sources(speedlab-opencl clblast/*.cpp)
    target_include_directories(speedlab-opencl SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})
    target_compile_definitions(speedlab-opencl PRIVATE SPEEDLAB_HAS_CLBLAST)
endif()

# It needs the constants of a later OpenCL than the precompiled header has.
set_source_files_properties(runtime/property_table.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
