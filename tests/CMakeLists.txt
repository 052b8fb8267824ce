find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(ZLIB REQUIRED)
# Qt would also define each target's folders, and then they could not share a precompiled header.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

set(SPEEDLAB_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public test files (bmp/, matrices/, photos/); the cases that need them are skipped without it")

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(WIN32)
    # Where Wine shows the building machine's files.
    set(drive Z:)
endif()

add_library(speedlab-mock-driver MODULE faults/mock_driver.cpp faults/${system}/mock_system.cpp)
set_target_properties(speedlab-mock-driver PROPERTIES PREFIX "")
speedlab_compile_quickest(speedlab-mock-driver)
target_include_directories(speedlab-mock-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
target_include_directories(speedlab-mock-driver PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(speedlab-mock-driver PRIVATE ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h support/${system}/*.cpp)
add_library(speedlab_test_support STATIC ${sources})
# Away from Qt's headers and ours, since the system's have many macros.
set_source_files_properties(support/${system}/system.cpp faults/${system}/mock_system.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
# Without libFuzzer, its entry point is only compiled and linted.
target_sources(speedlab_test_support PRIVATE fuzz/fuzzer.cpp)
target_include_directories(speedlab_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(speedlab_test_support PUBLIC speedlab_ui speedlab_worker Qt6::Test ZLIB::ZLIB)
target_compile_definitions(speedlab_test_support PUBLIC
    SPEEDLAB_TEST_DATA="${drive}${SPEEDLAB_TEST_DATA}" SPEEDLAB_TEST_SOURCES="${drive}${CMAKE_CURRENT_SOURCE_DIR}")
speedlab_compile_quickest(speedlab_test_support)
speedlab_precompile_alone(speedlab_test_support <QTest> <QSignalSpy> <QTemporaryDir> <QProcess>)
add_dependencies(speedlab_test_support speedlab speedlab-mock-driver)

include(programs.cmake)
if(WIN32)
    include(windows/tests.cmake)
    return()
endif()

# Each is a QtTest program. The benchmarks are measurements, and so no tests.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp */*_benchmark.cpp)
speedlab_test_programs(${sources})

list(FILTER sources INCLUDE REGEX "_test[.]cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_BINARY_DIR}/${name})
    # The tests keep their caches and settings away from the user's.
    set(home ${CMAKE_CURRENT_BINARY_DIR}/home)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=900000;XDG_CACHE_HOME=${home}/cache;XDG_CONFIG_HOME=${home}/config;XDG_DATA_HOME=${home}/data")
    # These start the program hundreds of times and need one device, so Mesa's drivers are not loaded each time.
    if(source MATCHES "/(cli|ui|explanation)/[^/]*$|/peaks_test" AND NOT name STREQUAL devices_page_test
       AND EXISTS /etc/OpenCL/vendors/pocl.icd)
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT OCL_ICD_VENDORS=pocl.icd)
    endif()
    if(source MATCHES "/ui/[^/]*$")
        set_tests_properties(${name} PROPERTIES DEPENDS peaks_test)
    endif()
endforeach()

# The tests of the runner's threads, for ThreadSanitizer.
add_custom_target(runner_tests)
add_dependencies(runner_tests jobs_test drivers_test)
set_tests_properties(jobs_test drivers_test PROPERTIES LABELS runner)
