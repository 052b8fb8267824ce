find_package(ZLIB REQUIRED)

speedlab_tests(speedlab_runner speedlab_worker ZLIB::ZLIB)
