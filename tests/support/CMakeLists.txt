set(SPEEDLAB_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public test files (bmp/, matrices/, photos/); the cases that need them are skipped without it")

speedlab_library(speedlab_test_support)
target_include_directories(speedlab_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(speedlab_test_support PUBLIC speedlab_core Qt6::Test Qt6::Widgets)
set_property(SOURCE testing.cpp PROPERTY COMPILE_DEFINITIONS
    SPEEDLAB_TEST_DATA="${SPEEDLAB_TEST_DATA}" SPEEDLAB_TEST_SOURCES="${PROJECT_SOURCE_DIR}/tests")
target_precompile_headers(speedlab_test_support PRIVATE
    ${SPEEDLAB_COMMON_HEADERS} <QTest> <QSignalSpy> <QTemporaryDir> <QProcess> <QJsonDocument> <QJsonArray> <QJsonObject>)
