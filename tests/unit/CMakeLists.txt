find_package(ZLIB REQUIRED)

speedlab_tests(speedlab_runner ZLIB::ZLIB)
