speedlab_tests(speedlab_ui)

# Measurements, and so no tests.
file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name} PRIVATE speedlab_test_support speedlab_ui)
    target_precompile_headers(${name} REUSE_FROM speedlab_test_support)
    add_dependencies(${name} speedlab_helpers)
endforeach()
