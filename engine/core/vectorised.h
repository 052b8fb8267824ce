#pragma once

/// Compiles a function once for each generation of x86-64, so that its loops get the machine's vector width.
/// Such a function must not throw.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SPEEDLAB_VECTORISED                                                                                  \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define SPEEDLAB_VECTORISED
#endif
