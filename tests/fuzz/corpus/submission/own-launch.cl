// speedlab: {"global": ["ceil(n / 4)", "m"], "local": ["8", "8"], "set": {"tile": 8}}
#include "common/real.cl" /* #include "a" */
constant char text[] = "#include <b>";
