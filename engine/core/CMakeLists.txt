# messages/ is compiled with the problem files, in speedlab_json.
speedlab_library(speedlab_core base)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h system/*.cpp system/*.h)
target_sources(speedlab_core PRIVATE ${sources})
target_include_directories(speedlab_core PUBLIC ${PROJECT_SOURCE_DIR}/engine ${SPEEDLAB_GENERATED_DIR})
target_link_libraries(speedlab_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_precompile_headers(speedlab_core PRIVATE ${SPEEDLAB_COMMON_HEADERS})
add_dependencies(speedlab_core speedlab_kernel_files)
target_include_directories(speedlab_core PRIVATE ${PROJECT_BINARY_DIR}/kernels)

# The system's side is compiled apart, so that its headers' macros reach nothing else.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB sources CONFIGURE_DEPENDS system/${system}/*.cpp system/${system}/*.h)
add_library(speedlab_system OBJECT ${sources})
target_include_directories(speedlab_system PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(speedlab_system PRIVATE fmt::fmt)
speedlab_optimise_moderately(speedlab_system)
target_sources(speedlab_core PRIVATE $<TARGET_OBJECTS:speedlab_system>)

file(GLOB sources CONFIGURE_DEPENDS system/${system}/opencl/*.cpp)
add_library(speedlab_opencl_loader STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(speedlab_opencl_loader PUBLIC speedlab_core)
target_compile_definitions(speedlab_opencl_loader PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_precompile_headers(speedlab_opencl_loader REUSE_FROM speedlab_core)

include(system/${system}/system.cmake)
