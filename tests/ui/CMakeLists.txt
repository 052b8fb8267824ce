speedlab_tests(speedlab_ui)

# Measurements, and so no tests.
file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM name)
    speedlab_test_program(${name} ${source} speedlab_ui)
endforeach()
