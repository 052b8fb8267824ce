find_package(CLI11 2.1 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(speedlab ${sources})
set_target_properties(speedlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(speedlab PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(speedlab PRIVATE speedlab_ui speedlab_runner CLI11::CLI11)
speedlab_optimise_lightly(speedlab)
speedlab_precompile_alone(speedlab)
target_compile_definitions(speedlab PRIVATE SPEEDLAB_VERSION="${PROJECT_VERSION}")
add_dependencies(speedlab speedlab_helpers)

add_subdirectory(packaging)
