speedlab_tests(speedlab_ui)
