// What NVIDIA's PTX offers and OpenCL C 1.2 lacks: exchanges within a warp of 32 work-items, and
// words by which running work-groups tell one another something. All lanes must call the exchanges.
#ifndef SCAN_PTX
#define SCAN_PTX
#include "common/real.cl"

INLINE uint wordOfLane(uint word, uint lane) {
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
    return word;
}

// A bit for each lane whose condition holds.
INLINE uint ballot(bool condition) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                     : "=r"(lanes)
                     : "r"((uint)condition));
    return lanes;
}

// Tiles are numbered in the order in which their work-groups start. So a group only ever waits for
// ones that are running, and those NVIDIA promises to finish. The last ticket resets the counter.
INLINE uint drawTicket(global uint* counter) {
    uint ticket;
    __asm__ volatile("atom.global.inc.u32 %0, [%1], %2;"
                     : "=r"(ticket)
                     : "l"(counter), "r"((uint)get_num_groups(0) - 1)
                     : "memory");
    return ticket;
}

#endif
