find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt would also define each target's folders, and then they could not share a precompiled header.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# Each test program is one source.
set(CMAKE_UNITY_BUILD OFF)

# The tests' own code does little work, and compiles twice as fast this way.
add_compile_options(-O0)

# The tests of the runner's threads, for ThreadSanitizer.
add_custom_target(runner_tests)

# A program of one source. AUTOMOC would add another, which is empty and still loads the precompiled header.
function(speedlab_test_program name source)
    add_executable(${name} ${source})
    file(STRINGS ${source} needsMoc REGEX "Q_OBJECT")
    if(needsMoc)
        qt_generate_moc(${source} ${name}.moc TARGET ${name})
        target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    endif()
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE speedlab_test_support ${ARGN})
    target_precompile_headers(${name} REUSE_FROM speedlab_test_support)
    add_dependencies(${name} speedlab_helpers)
endfunction()

# One QtTest program for each *_test.cpp in the calling folder.
function(speedlab_tests)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        speedlab_test_program(${name} ${source} ${ARGN})
        add_test(NAME ${name} COMMAND ${name})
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
