// A work-group transposes a tile in local memory, so that its loads and its stores both run along
// rows.
//
// Entry   transpose(rows, columns, a, transposed, streaming)
//         A is rows x columns. With `streaming`, it exceeds the cache.
// Macros  CPU_SHAPE (0 or 1); TILE_ROWS x TILE_COLUMNS, a tile of A; ITEMS, a work-group's size.
// Launch  1-D, a work-group per tile.
#if CPU_SHAPE
#include "transpose/tuned_cpu.cl"
#else
#include "transpose/tuned_gpu.cl"
#endif
