// Other names for common/pixels.cl, which users' saved kernels rely on.
#ifndef COMMON_TURN
#define COMMON_TURN
#include "common/pixels.cl"

#define weightedByAlpha premultiplied
#define unweighted unpremultiplied

#endif
