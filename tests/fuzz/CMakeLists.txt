set(memoryBytes _ZN8speedlab7machine11memoryBytesEv)
add_executable(fuzzer fuzzer.cpp)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzzer PRIVATE speedlab_runner)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer
    LINKER:--wrap=${memoryBytes},--defsym=__wrap_${memoryBytes}=smallMachineMemory)
