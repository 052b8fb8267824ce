find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt would also define each target's folders, and then they could not share a precompiled header.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# The tests' own code does little work, and compiles twice as fast this way.
add_compile_options(-O0)

# The tests of the runner's threads, for ThreadSanitizer.
add_custom_target(runner_tests)

include(batch.cmake)

# A QtTest program for each *_test.cpp in the calling folder, and one that is no test for each *_benchmark.cpp.
function(speedlab_tests)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_benchmark.cpp)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    speedlab_batch_programs(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE speedlab_test_support ${ARGN})
    target_precompile_headers(${folder}_tests REUSE_FROM speedlab_test_support)
    add_dependencies(${folder}_tests speedlab_helpers)
    list(FILTER sources INCLUDE REGEX "_test[.]cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${PROJECT_BINARY_DIR}/tests/${name})
        if(name MATCHES "^(jobs|drivers)_test$")
            add_dependencies(runner_tests ${name})
            set_tests_properties(${name} PROPERTIES LABELS runner)
        endif()
        # The tests keep their caches and settings away from the user's.
        set(home ${PROJECT_BINARY_DIR}/tests/home)
        set_tests_properties(${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=900000;XDG_CACHE_HOME=${home}/cache;XDG_CONFIG_HOME=${home}/config;XDG_DATA_HOME=${home}/data")
    endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_ITEM folders support)
foreach(folder support ${folders})
    add_subdirectory(${folder})
endforeach()
