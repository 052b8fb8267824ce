if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    return()
endif()

speedlab_backend(openacc *.cpp runtime/*.cpp)
speedlab_list_found(openacc_variants.h INCLUDE backends/openacc/runtime/acc_run.h TYPE AccVariants LIST foundVariants
    PARTS openacc)
target_compile_options(speedlab-openacc PRIVATE -fopenacc $<$<NOT:$<CONFIG:Debug>>:-O3> -ffp-contract=fast)
target_link_options(speedlab-openacc PRIVATE -fopenacc)
speedlab_precompile_alone(speedlab-openacc)

if(SPEEDLAB_SANITIZE)
    # GCC refuses this sanitizer's data in the routine that openacc.h defines.
    target_compile_options(speedlab-openacc PRIVATE -fno-sanitize=undefined)
endif()

# Tools that are built on clang do not know GCC's own folder, which has openacc.h.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=include
    OUTPUT_VARIABLE gcc_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_options(speedlab-openacc PRIVATE -idirafter${gcc_headers})

# The offload compiler is a package of its own. It has no sanitizers.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=accel/nvptx-none/mkoffload
    OUTPUT_VARIABLE offload_compiler OUTPUT_STRIP_TRAILING_WHITESPACE)
if(IS_ABSOLUTE "${offload_compiler}" AND NOT SPEEDLAB_SANITIZE)
    # Distributions turn on hardening that PTX cannot express.
    set(options -foffload=nvptx-none -fcf-protection=none -fno-stack-protector)
    target_compile_options(speedlab-openacc PRIVATE ${options})
    target_compile_definitions(speedlab-openacc PRIVATE SPEEDLAB_OFFLOADS)
    # The GPU's code is compiled while linking, which only GNU's linker arranges, and its table of functions is
    # not position-independent. The assembler would have the code verified by any ptxas on the PATH, and those
    # of recent toolkits refuse GCC's older targets, which drivers still take.
    target_link_options(speedlab-openacc PRIVATE ${options} -fuse-ld=bfd -no-pie
        -foffload-options=nvptx-none=-Wa,--no-verify -foffload-options=nvptx-none=-misa=sm_53)
else()
    target_compile_options(speedlab-openacc PRIVATE -foffload=disable)
    target_link_options(speedlab-openacc PRIVATE -foffload=disable)
endif()
