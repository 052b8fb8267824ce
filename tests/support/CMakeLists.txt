set(SPEEDLAB_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public test files (bmp/, matrices/, photos/); the cases that need them are skipped without it")

speedlab_library(speedlab_test_support)
target_include_directories(speedlab_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(speedlab_test_support PUBLIC speedlab_core Qt6::Test)
target_compile_definitions(speedlab_test_support PRIVATE SPEEDLAB_TEST_DATA="${SPEEDLAB_TEST_DATA}")
