// On a GPU a work-group holds whole columns in its registers, DEPTH elements to an item, from the
// product with c until they have been added to A r. It has two pairs of them: one pair is on its
// way while the other is being summed. What does not fit in GROUP x DEPTH is read a second time,
// from the cache.
//
// Macros  GROUP, the items in a work-group; DEPTH; TILE, the rows that update takes at a time.
// Launch  1-D: `sweepers` or `updaters` work-groups, at most one for each compute unit.

#define AT_LEAST_1(count) ((count) > 0 ? (count) : 1)
#define SLOT_LANES AT_LEAST_1(GROUP / SLOTS)
#define ROW_LANES AT_LEAST_1(GROUP / TILE)
#define EACH(index, count) for (int index = get_local_id(0); index < (count); index += GROUP)

// Adds up `count` vectors of `used` numbers, `stride` apart. After a barrier, totalOf gives an
// element.
INLINE void gatherSlots(global const real* from, int count, int stride, int used,
                        local real* parts) {
    EACH(index, SLOT_LANES * SLOTS) {
        const int slot = index % SLOTS;
        real sum = 0;
        _Pragma("unroll 8") for (int i = index / SLOTS; i < (slot < used ? count : 0);
                                 i += SLOT_LANES) {
            sum += from[i * stride + slot];
        }
        parts[index] = sum;
    }
}

INLINE real totalOf(local const real* parts, int slot) {
    real sum = 0;
    UNROLLED for (int lane = 0; lane < SLOT_LANES; ++lane) {
        sum += parts[lane * SLOTS + slot];
    }
    return sum;
}

// The columns of a sweep. Every other one runs backwards, and so starts with what the last one left
// in the cache.
typedef struct {
    global const real* work;
    int stride;
    int k;
    int pairs;
    // This item's first row, and the end of the rows in use.
    int top;
    int end;
} Walk;

INLINE int firstOfPair(Walk walk, int pair) {
    return walk.k + 1 +
           2 * (pair >= walk.pairs ? 0
                : walk.k % 2 == 0  ? pair
                                   : walk.pairs - 1 - pair);
}

// Beyond the last pair it loads zeros.
INLINE void loadPair(Walk walk, int pair, real2* held) {
    const int length = pair < walk.pairs ? walk.end - walk.top : 0;
    global const real* from = walk.work + (firstOfPair(walk, pair) * walk.stride + walk.top);
    global const real* beside = from + walk.stride;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        held[i] = i * GROUP < length ? (real2)(from[i * GROUP], beside[i * GROUP]) : 0;
    }
}

// Row t of c with -P' c below it.
INLINE real weightAt(Walk walk, int t, global const real* column, local const real* below) {
    const int edge = walk.stride - SLOTS;
    return t < walk.k || t >= walk.end ? 0 : t < edge ? column[t] : below[t - edge];
}

INLINE void sweepPair(Walk walk, int pair, const real2* held, local const real* weights, real* sums,
                      real overBeta, global const real* column, local const real* below,
                      local real2* room, global real* r, global real* partial) {
    const bool isThere = pair < walk.pairs;
    const int j = firstOfPair(walk, pair);
    const int end = isThere ? walk.end : 0;
    real2 dots = 0;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        dots += held[i] * weights[i * GROUP + get_local_id(0)];
    }
    _Pragma("unroll 1") for (int t = walk.top + DEPTH * GROUP; t < end; t += GROUP) {
        const int at = j * walk.stride + t;
        dots +=
            (real2)(walk.work[at], walk.work[at + walk.stride]) * weightAt(walk, t, column, below);
    }
    dots = sumOverGroup(dots, room) * overBeta;
    if (isThere && get_local_id(0) == 0) {
        r[j] = dots.x;
        r[j + 1] = dots.y;
    }
    // Column k + 1 has the weight 1 in v, and update adds it.
    dots.x = j == walk.k + 1 ? 0 : dots.x;
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        sums[i] = sums[i] + held[i].x * dots.x + held[i].y * dots.y;
    }
    _Pragma("unroll 1") for (int t = walk.top + DEPTH * GROUP; t < end; t += GROUP) {
        const int at = j * walk.stride + t;
        partial[t] += walk.work[at] * dots.x + walk.work[at + walk.stride] * dots.y;
    }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void sweep(STEP) {
    local real2 room[SUM_ROOM];
    local real parts[SLOT_LANES * SLOTS];
    local real below[SLOTS];
    local real weights[DEPTH * GROUP];
    const int used = 2 * (k % PANEL);
    const int group = get_group_id(0);
    const int item = get_local_id(0);
    const Walk walk = {work, stride, k, (n - k) / 2, k / 16 * 16 + item, stride - SLOTS + used};
    real2 one[DEPTH], other[DEPTH];
    loadPair(walk, group, one);

    const real head = column[k];
    real squares = 0;
    _Pragma("unroll 4") for (int t = k + 1 + item; t < m; t += GROUP) {
        squares += column[t] * column[t];
    }
    gatherSlots(shares, updaters, SLOTS, used, parts);
    const Reflector h = reflectorOf(head, sumOverGroup((real2)(squares, 0), room).x);
    const real overBeta = 1 / h.beta;
    if (group == 0 && item == 0) {
        b[k] = entryOf(h);
        taus[k] = h.tau;
        r[k] = h.scale;
    }
    EACH(slot, used) {
        below[slot] = -totalOf(parts, slot);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    real sums[DEPTH];
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        weights[i * GROUP + item] = weightAt(walk, walk.top + i * GROUP, column, below);
        sums[i] = 0;
    }
    global real* mine = partial + group * stride;
    _Pragma("unroll 1") for (int t = walk.top + DEPTH * GROUP; t < walk.end; t += GROUP) {
        mine[t] = 0;
    }

    for (int pair = group; pair < walk.pairs; pair += 2 * sweepers) {
        loadPair(walk, pair + sweepers, other);
        sweepPair(walk, pair, one, weights, sums, overBeta, column, below, room, r, mine);
        loadPair(walk, pair + 2 * sweepers, one);
        sweepPair(walk, pair + sweepers, other, weights, sums, overBeta, column, below, room, r,
                  mine);
    }
    UNROLLED for (int i = 0; i < DEPTH; ++i) {
        if (i * GROUP < walk.end - walk.top) {
            mine[walk.top + i * GROUP] = sums[i];
        }
    }
}

// Every row needs row k's sums, so that is row 0 of every tile. Index t serves for row t and for
// column t.
#define ROW_OF(place) ((place) == 0 ? k : base + (place))

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void update(STEP) {
    local real2 room[SUM_ROOM];
    local real parts[SLOT_LANES * SLOTS];
    // Q's row k + 1, and Q' r.
    local real2 factors[SLOTS];
    // Parts of column k + 1 and of A r, and of row k.
    local real2 downParts[ROW_LANES * TILE];
    local real acrossParts[ROW_LANES * (TILE + 1)];
    local real nextColumn[TILE];
    const int used = 2 * (k % PANEL);
    const int edge = stride - SLOTS;
    global const real* next = work + (k + 1) * stride;

    const real rNext = r[k + 1];
    const real leftScale = r[k];
    real squares = 0;
    _Pragma("unroll 8") for (int j = k + 2 + get_local_id(0); j < n; j += GROUP) {
        squares += r[j] * r[j];
    }
    EACH(slot, used) {
        factors[slot].x = next[edge + slot];
    }
    gatherSlots(partial + edge, sweepers, stride, used, parts);
    const real tail = sumOverGroup((real2)(squares, 0), room).x;
    EACH(slot, used) {
        factors[slot].y = totalOf(parts, slot);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(index, SLOT_LANES * SLOTS) {
        parts[index] = 0;
    }

    // Counted from m - 1, so that the last step of a square matrix has a tile too.
    for (int base = min(k, m - 2) + get_group_id(0) * (TILE - 1); base < m - 1;
         base += updaters * (TILE - 1)) {
        EACH(index, ROW_LANES * TILE) {
            const int t = min(ROW_OF(index % TILE), m - 1);
            const int lane = index / TILE;
            real2 sum = (real2)(lane == 0 ? next[t] : 0, 0);
            _Pragma("unroll 4") for (int group = lane; group < sweepers; group += ROW_LANES) {
                sum.y += partial[group * stride + t];
            }
            _Pragma("unroll 4") for (int slot = lane; slot < used; slot += ROW_LANES) {
                sum -= panel[slot * stride + t] * factors[slot];
            }
            downParts[index] = sum;

            global const real* own = work + min(ROW_OF(index / ROW_LANES), n) * stride;
            real inRow = index % ROW_LANES == 0 ? own[k] : 0;
            _Pragma("unroll 4") for (int slot = index % ROW_LANES; slot < used; slot += ROW_LANES) {
                inRow -= own[edge + slot] * panel[slot * stride + k];
            }
            acrossParts[index % ROW_LANES * (TILE + 1) + index / ROW_LANES] = inRow;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        EACH(place, TILE) {
            const int t = ROW_OF(place);
            const bool isRow = t > k && t < m;
            const real u = isRow ? leftScale * column[t] : 0;
            const real rOwn = r[min(t, n)];
            real2 rowK = 0, own = 0;
            real inRow = 0;
            UNROLLED for (int lane = 0; lane < ROW_LANES; ++lane) {
                rowK += downParts[lane * TILE];
                own += downParts[lane * TILE + place];
                inRow += acrossParts[lane * (TILE + 1) + place];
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

        // This group's share of P' c.
        EACH(index, SLOT_LANES * SLOTS) {
            const int slot = index / SLOT_LANES;
            real sum = 0;
            _Pragma("unroll 4") for (int place = 1 + index % SLOT_LANES; place < TILE;
                                     place += SLOT_LANES) {
                sum += slot < used + 2 && base + place < m
                           ? panel[slot * stride + base + place] * nextColumn[place]
                           : 0;
            }
            parts[index % SLOT_LANES * SLOTS + slot] += sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(slot, used + 2) {
        shares[get_group_id(0) * SLOTS + slot] = totalOf(parts, slot);
    }
}
