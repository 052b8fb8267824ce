# Only its header is needed: it is loaded when a helper is confined.
find_path(SECCOMP_INCLUDE_DIR seccomp.h PATH_SUFFIXES libseccomp REQUIRED)

speedlab_library(speedlab_core)
target_include_directories(speedlab_core PUBLIC ${PROJECT_SOURCE_DIR}/engine ${SPEEDLAB_GENERATED_DIR})
target_include_directories(speedlab_core SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
target_link_libraries(speedlab_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(speedlab_core PUBLIC SPEEDLAB_HELPER_DIR="${SPEEDLAB_HELPER_DIR}")
target_precompile_headers(speedlab_core PRIVATE ${SPEEDLAB_COMMON_HEADERS})
add_dependencies(speedlab_core speedlab_kernel_files)
set_source_files_properties(kernel_source.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/kernels)
