speedlab_tests(speedlab_runner)
foreach(test commands interface safe_files problems grade compare)
    add_dependencies(${test}_test speedlab)
endforeach()
