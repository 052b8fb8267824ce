speedlab_tests(speedlab_runner)

if(NOT SPEEDLAB_SANITIZE MATCHES fuzzer)
    # Without libFuzzer it is only compiled, and linted.
    add_library(fuzzer_check OBJECT fuzzer.cpp)
    target_compile_definitions(fuzzer_check PRIVATE SPEEDLAB_PARSER="csv")
    target_link_libraries(fuzzer_check PRIVATE speedlab_test_support speedlab_runner)
    return()
endif()

add_custom_target(fuzzers)
set(memoryBytes _ZN8speedlab7machine11memoryBytesEv)
foreach(parser bmp matrix-market csv npy results suite)
    add_executable(fuzz-${parser} fuzzer.cpp)
    target_compile_definitions(fuzz-${parser} PRIVATE SPEEDLAB_PARSER="${parser}")
    target_include_directories(fuzz-${parser} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz-${parser} PRIVATE speedlab_runner)
    target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer
        LINKER:--wrap=${memoryBytes},--defsym=__wrap_${memoryBytes}=smallMachineMemory)
    add_dependencies(fuzzers fuzz-${parser})
endforeach()
