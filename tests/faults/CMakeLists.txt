find_package(OpenCL REQUIRED)

add_library(speedlab-mock-driver MODULE mock_driver.cpp)
set_target_properties(speedlab-mock-driver PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(speedlab-mock-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(speedlab-mock-driver PRIVATE ${CMAKE_DL_LIBS})

speedlab_tests(speedlab_runner)
add_dependencies(drivers_test speedlab-mock-driver)
add_dependencies(cards_test speedlab-mock-driver)
