if(NOT SPEEDLAB_SANITIZE MATCHES fuzzer)
    speedlab_tests(speedlab_runner)
    # Without libFuzzer it is only compiled, and linted.
    add_library(fuzzer_check OBJECT fuzzer.cpp)
    target_link_libraries(fuzzer_check PRIVATE speedlab_test_support speedlab_runner)
    return()
endif()

set(memoryBytes _ZN8speedlab7machine11memoryBytesEv)
add_executable(fuzzer fuzzer.cpp)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzzer PRIVATE speedlab_runner)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer
    LINKER:--wrap=${memoryBytes},--defsym=__wrap_${memoryBytes}=smallMachineMemory)
