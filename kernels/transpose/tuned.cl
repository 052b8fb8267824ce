// A work-group turns a tile in local memory, so that both its reads and its writes run along rows.
//
// Entry   transpose(rows, columns, a, transposed, streaming): A is rows x columns; with `streaming`
// it is too
//         large for the cache.
// Macros  CPU_SHAPE (0 or 1); TILE_ROWS x TILE_COLUMNS is a tile of A; ITEMS is a work-group's
// size. Launch  1-D, a work-group for each tile.
#if CPU_SHAPE
#include "transpose/tuned_cpu.cl"
#else
#include "transpose/tuned_gpu.cl"
#endif
