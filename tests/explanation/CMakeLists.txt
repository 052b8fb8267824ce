speedlab_tests()
