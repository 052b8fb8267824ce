// Other names for common/partial_sums.cl, which users' saved kernels rely on.
#ifndef COMMON_SHARES
#define COMMON_SHARES
#include "common/partial_sums.cl"

#define FOR_SHARE FOR_OWN_INDICES
#define leaveShares storePartialSums
#define totalShares addPartialSums

#endif
