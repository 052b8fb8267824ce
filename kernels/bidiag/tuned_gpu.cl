// On a GPU a work-group holds whole columns in registers, DEPTH elements per work-item, from their
// product with c until they have been added to A r. It takes them in pairs, with double buffering:
// one pair loads while the other is summed. Rows beyond GROUP x DEPTH are read a second time, from
// the cache.
//
// Macros  GROUP, a work-group's size; DEPTH; TILE, the rows that update takes at a time.
// Launch  1-D: `sweepers` or `updaters` work-groups, at most one per compute unit.

#define AT_LEAST_1(count) ((count) > 0 ? (count) : 1)
// The work-items that sum for one slot, and for one row of a tile.
#define SLOT_LANES AT_LEAST_1(GROUP / SLOTS)
#define ROW_LANES AT_LEAST_1(GROUP / TILE)
// The work-group's work-items divide the indices among them.
#define EACH(index, count) for (int index = get_local_id(0); index < (count); index += GROUP)

// Adds up `count` vectors of `used` numbers, `stride` apart, into a partial sum per lane. After a
// barrier, totalOf gives an element of the total.
INLINE void sumSlots(global const real* from, int count, int stride, int used,
                     local real* slotSums) {
    EACH(index, SLOT_LANES * SLOTS) {
        const int slot = index % SLOTS;
        real sum = 0;
#pragma unroll 8
        for (int i = index / SLOTS; i < (slot < used ? count : 0); i += SLOT_LANES) {
            sum += from[i * stride + slot];
        }
        slotSums[index] = sum;
    }
}

INLINE real totalOf(local const real* slotSums, int slot) {
    real sum = 0;
    UNROLLED for (int lane = 0; lane < SLOT_LANES; ++lane) {
        sum += slotSums[lane * SLOTS + slot];
    }
    return sum;
}

// The columns of a sweep. Every other sweep runs backwards, and so starts with what the last one
// left in the cache.
typedef struct {
    global const real* work;
    int stride;
    int k;
    int pairs;
    // This work-item's first row, and the end of the rows in use.
    int top;
    int end;
} Sweep;

INLINE int firstOfPair(Sweep over, int pair) {
    return over.k + 1 +
           2 * (pair >= over.pairs ? 0
                : over.k % 2 == 0  ? pair
                                   : over.pairs - 1 - pair);
}

// Beyond the last pair it loads zeros.
INLINE void loadPair(Sweep over, int pair, real2* columns) {
    const int length = pair < over.pairs ? over.end - over.top : 0;
    global const real* from = over.work + (firstOfPair(over, pair) * over.stride + over.top);
    global const real* beside = from + over.stride;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        columns[i] = i * GROUP < length ? (real2)(from[i * GROUP], beside[i * GROUP]) : 0;
    }
}

// Row t of c with -P' c below it.
INLINE real weightAt(Sweep over, int t, global const real* column, local const real* below) {
    const int edge = over.stride - SLOTS;
    return t < over.k || t >= over.end ? 0 : t < edge ? column[t] : below[t - edge];
}

// For the columns j and j + 1: r[j] = column j . c / beta, and then A r += r[j] column j.
INLINE void sweepPair(Sweep over, int pair, const real2* columns, local const real* weights,
                      real* sums, real overBeta, global const real* column, local const real* below,
                      local real2* scratch, global real* r, global real* partial) {
    const bool isThere = pair < over.pairs;
    const int j = firstOfPair(over, pair);
    const int end = isThere ? over.end : 0;
    real2 dots = 0;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        dots += columns[i] * weights[i * GROUP + get_local_id(0)];
    }
#pragma unroll 1
    for (int t = over.top + DEPTH * GROUP; t < end; t += GROUP) {
        const int at = j * over.stride + t;
        dots +=
            (real2)(over.work[at], over.work[at + over.stride]) * weightAt(over, t, column, below);
    }
    dots = sumOverGroup(dots, scratch) * overBeta;
    if (isThere && get_local_id(0) == 0) {
        r[j] = dots.x;
        r[j + 1] = dots.y;
    }
    // Column k + 1 has the weight 1 in v, and update adds it.
    dots.x = j == over.k + 1 ? 0 : dots.x;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        sums[i] = sums[i] + columns[i].x * dots.x + columns[i].y * dots.y;
    }
#pragma unroll 1
    for (int t = over.top + DEPTH * GROUP; t < end; t += GROUP) {
        const int at = j * over.stride + t;
        partial[t] += over.work[at] * dots.x + over.work[at + over.stride] * dots.y;
    }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void sweep(STEP) {
    local real2 scratch[SUM_SCRATCH];
    local real slotSums[SLOT_LANES * SLOTS];
    local real below[SLOTS];
    local real weights[DEPTH * GROUP];
    const int used = 2 * (k % PANEL);
    const int group = get_group_id(0);
    const int id = get_local_id(0);
    const Sweep over = {work, stride, k, (n - k) / 2, k / 16 * 16 + id, stride - SLOTS + used};
    real2 one[DEPTH], other[DEPTH];
    loadPair(over, group, one);

    // 1. The left reflector, from c. `handover` has partial sums of P' c.
    const real head = column[k];
    real squares = 0;
#pragma unroll 4
    for (int t = k + 1 + id; t < m; t += GROUP) {
        squares += column[t] * column[t];
    }
    sumSlots(handover, updaters, SLOTS, used, slotSums);
    const Reflector h = reflectorOf(head, sumOverGroup((real2)(squares, 0), scratch).x);
    const real overBeta = 1 / h.beta;
    if (group == 0 && id == 0) {
        b[k] = entryOf(h);
        taus[k] = h.tau;
        r[k] = h.scale;
    }

    // 2. The weights of a column's elements: c, and below it -P' c.
    EACH(slot, used) {
        below[slot] = -totalOf(slotSums, slot);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    real sums[DEPTH];
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        weights[i * GROUP + id] = weightAt(over, over.top + i * GROUP, column, below);
        sums[i] = 0;
    }
    global real* ownPartial = partial + group * stride;
#pragma unroll 1
    for (int t = over.top + DEPTH * GROUP; t < over.end; t += GROUP) {
        ownPartial[t] = 0;
    }

    // 3. This work-group's elements of r, and its partial sum of A r.
    for (int pair = group; pair < over.pairs; pair += 2 * sweepers) {
        loadPair(over, pair + sweepers, other);
        sweepPair(over, pair, one, weights, sums, overBeta, column, below, scratch, r, ownPartial);
        loadPair(over, pair + 2 * sweepers, one);
        sweepPair(over, pair + sweepers, other, weights, sums, overBeta, column, below, scratch, r,
                  ownPartial);
    }
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        if (i * GROUP < over.end - over.top) {
            ownPartial[over.top + i * GROUP] = sums[i];
        }
    }
}

// Every row needs row k's sums, so that is row 0 of every tile. An index t stands for both row t
// and column t.
#define ROW_OF(place) ((place) == 0 ? k : base + (place))

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void update(STEP) {
    local real2 scratch[SUM_SCRATCH];
    local real slotSums[SLOT_LANES * SLOTS];
    // Q's row k + 1, and Q' r.
    local real2 factors[SLOTS];
    // Partial sums of column k + 1 and of A r, and of row k.
    local real2 downSums[ROW_LANES * TILE];
    local real acrossSums[ROW_LANES * (TILE + 1)];
    local real nextColumn[TILE];
    const int used = 2 * (k % PANEL);
    const int edge = stride - SLOTS;
    global const real* next = work + (k + 1) * stride;

    // 1. What all tiles need: the squares of r, and `factors`.
    const real rNext = r[k + 1];
    const real leftScale = r[k];
    real squares = 0;
#pragma unroll 8
    for (int j = k + 2 + get_local_id(0); j < n; j += GROUP) {
        squares += r[j] * r[j];
    }
    EACH(slot, used) {
        factors[slot].x = next[edge + slot];
    }
    sumSlots(partial + edge, sweepers, stride, used, slotSums);
    const real tail = sumOverGroup((real2)(squares, 0), scratch).x;
    EACH(slot, used) {
        factors[slot].y = totalOf(slotSums, slot);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(index, SLOT_LANES * SLOTS) {
        slotSums[index] = 0;
    }

    // Counted from m - 1, so that the last step of a square matrix has a tile too.
    for (int base = min(k, m - 2) + get_group_id(0) * (TILE - 1); base < m - 1;
         base += updaters * (TILE - 1)) {
        // 2. Column k + 1, A r and row k, each less its correction by P Q'.
        EACH(index, ROW_LANES * TILE) {
            const int t = min(ROW_OF(index % TILE), m - 1);
            const int lane = index / TILE;
            real2 sum = (real2)(lane == 0 ? next[t] : 0, 0);
#pragma unroll 4
            for (int group = lane; group < sweepers; group += ROW_LANES) {
                sum.y += partial[group * stride + t];
            }
#pragma unroll 4
            for (int slot = lane; slot < used; slot += ROW_LANES) {
                sum -= panel[slot * stride + t] * factors[slot];
            }
            downSums[index] = sum;

            global const real* own = work + min(ROW_OF(index / ROW_LANES), n) * stride;
            real inRow = index % ROW_LANES == 0 ? own[k] : 0;
#pragma unroll 4
            for (int slot = index % ROW_LANES; slot < used; slot += ROW_LANES) {
                inRow -= own[edge + slot] * panel[slot * stride + k];
            }
            acrossSums[index % ROW_LANES * (TILE + 1) + index / ROW_LANES] = inRow;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // 3. u and x join P, y and v join Q, and c becomes the next column.
        EACH(place, TILE) {
            const int t = ROW_OF(place);
            const bool isRow = t > k && t < m;
            const real u = isRow ? leftScale * column[t] : 0;
            const real rOwn = r[min(t, n)];
            real2 rowK = 0, own = 0;
            real inRow = 0;
            UNROLLED for (int lane = 0; lane < ROW_LANES; ++lane) {
                rowK += downSums[lane * TILE];
                own += downSums[lane * TILE + place];
                inRow += acrossSums[lane * (TILE + 1) + place];
            }
            const RightStep step = rightStepOf(rNext, tail, rowK.x, rowK.y);
            const real x = step.h.tau * (own.x + step.h.scale * own.y - u * step.yDotV);
            const real c = own.x - u * step.yNext - x;
            nextColumn[place] = t == k + 1 ? awayFromZero(c) : c;
            if (isRow) {
                column[t] = nextColumn[place];
                panel[used * stride + t] = left[k * leftStride + t] = u;
                panel[(used + 1) * stride + t] = x;
            }
            if (t > k && t < n) {
                work[t * stride + edge + used] = inRow - rOwn;
                work[t * stride + edge + used + 1] = right[k * rightStride + t] =
                    t == k + 1 ? 1 : step.h.scale * rOwn;
            }
            if (place == 0 && base <= k) {
                left[k * leftStride + k] = 1;
                b[n + k] = entryOf(step.h);
                taus[n + k] = step.h.tau;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

        // 4. This work-group's partial sum of P' c, for the next sweep.
        EACH(index, SLOT_LANES * SLOTS) {
            const int slot = index / SLOT_LANES;
            real sum = 0;
#pragma unroll 4
            for (int place = 1 + index % SLOT_LANES; place < TILE; place += SLOT_LANES) {
                sum += slot < used + 2 && base + place < m
                           ? panel[slot * stride + base + place] * nextColumn[place]
                           : 0;
            }
            slotSums[index % SLOT_LANES * SLOTS + slot] += sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(slot, used + 2) {
        handover[get_group_id(0) * SLOTS + slot] = totalOf(slotSums, slot);
    }
}
