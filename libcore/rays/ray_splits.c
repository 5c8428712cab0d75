#include "rays/ray_splits.h"

#include "base/parallel.h"

#include <float.h>

enum {
    BINS = 16,
    /* The top levels are split one at a time, to make a subtree for each job. */
    SHARED_LEVELS = 6,
};

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

typedef struct Binning {
    Vec3 start, scale;
} Binning;

/* The bins below `bin` make the first half. */
typedef struct Cut {
    double cost;
    int axis, bin;
    Bin halves[2];
} Cut;

typedef struct Level {
    RaySplits *splits;
    RaySpan *spans[1 << SHARED_LEVELS];
    size_t count;
} Level;

static Vec3 magnitudes(Vec3 v)
{
    return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

/* Rounding in the triangle test moves each corner by a few last places of its distance from the
 * ray's origin. The margin covers the share of that due to the triangle's own size, and its own
 * rounding. The box test covers the rest. */
static Box box_with_margin(const Vec3 corners[3])
{
    const Vec3 limit = {FLT_MAX, FLT_MAX, FLT_MAX};
    Vec3 low = vec3_min(vec3_min(corners[0], corners[1]), corners[2]);
    Vec3 high = vec3_max(vec3_max(corners[0], corners[1]), corners[2]);
    Vec3 sizes = vec3_sub(vec3_scale(high, 0x1p-20F), vec3_scale(low, 0x1p-20F));
    float size = MAX(MAX(sizes.x, sizes.y), MAX(sizes.z, FLT_MIN));
    Vec3 last_place = vec3_scale(vec3_max(magnitudes(low), magnitudes(high)), FLT_EPSILON);
    Vec3 margin = vec3_add(last_place, (Vec3){size, size, size});
    return (Box){vec3_max(vec3_sub(low, margin), vec3_scale(limit, -1)),
                 vec3_min(vec3_add(high, margin), limit)};
}

static inline void merge(Bin *bin, const Bin *other)
{
    bin->box = box_union(bin->box, other->box);
    bin->count += other->count;
}

static Box box_around(const BoxedTriangle *items, uint32_t count)
{
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        box = box_union(box, items[i].box);
    return box;
}

/* Halved, so that the difference of two cannot overflow. */
static inline Vec3 half_centre(const Box *box)
{
    return vec3_add(vec3_scale(box->low, 0.25F), vec3_scale(box->high, 0.25F));
}

static float bins_per_unit(float width)
{
    return width > 1e-30F ? (BINS - 0.01F) / width : 0;
}

static Binning binning_of(const BoxedTriangle *items, uint32_t count)
{
    Box centres = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 centre = half_centre(&items[i].box);
        centres = box_with(centres, centre);
    }
    Vec3 width = vec3_sub(centres.high, centres.low);
    return (Binning){centres.low,
                     {bins_per_unit(width.x), bins_per_unit(width.y), bins_per_unit(width.z)}};
}

static inline Vec3 place_among_bins(const Binning *binning, const Box *box)
{
    return vec3_times(vec3_sub(half_centre(box), binning->start), binning->scale);
}

/* A leaf takes as long to test whether or not it is full. */
static double cost_of(const Bin *bin)
{
    uint32_t leaves = (bin->count + RAY_LEAF_SIZE - 1) / RAY_LEAF_SIZE;
    return ray_box_half_area(&bin->box) * leaves;
}

static void try_cuts(const Bin bins[BINS], int axis, Cut *best)
{
    Bin above[BINS];
    Bin sum = {BOX_EMPTY, 0};
    for (int i = BINS - 1; i > 0; i--) {
        merge(&sum, &bins[i]);
        above[i] = sum;
    }
    Bin below = bins[0];
    for (int i = 1; i < BINS; i++) {
        if (bins[i].count == 0)
            continue;
        double cost = cost_of(&below) + cost_of(&above[i]);
        if (cost < best->cost)
            *best = (Cut){cost, axis, i, {below, above[i]}};
        merge(&below, &bins[i]);
    }
}

/* Its cost is infinite if all centres fall together. */
static Cut cheapest_cut(const BoxedTriangle *items, uint32_t count, const Binning *binning)
{
    Bin bins[3][BINS];
    for (int i = 0; i < BINS; i++)
        bins[0][i] = bins[1][i] = bins[2][i] = (Bin){BOX_EMPTY, 0};
    for (uint32_t i = 0; i < count; i++) {
        const Bin one = {items[i].box, 1};
        Vec3 place = place_among_bins(binning, &one.box);
        merge(&bins[0][(int)place.x], &one);
        merge(&bins[1][(int)place.y], &one);
        merge(&bins[2][(int)place.z], &one);
    }
    Cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        try_cuts(bins[axis], axis, &best);
    return best;
}

static bool sort_by_heuristic(BoxedTriangle *items, uint32_t count, Bin halves[2])
{
    Binning binning = binning_of(items, count);
    Cut cut = cheapest_cut(items, count, &binning);
    if (isinf(cut.cost))
        return false;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        BoxedTriangle item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += (int)vec3_at(place_among_bins(&binning, &item.box), cut.axis) < cut.bin;
    }
    halves[0] = cut.halves[0];
    halves[1] = cut.halves[1];
    return true;
}

static void split(RaySplits *splits, RaySpan *span, int depth)
{
    BoxedTriangle *items = &splits->sorted[span->first];
    Bin halves[2];
    if (depth >= RAY_HEURISTIC_DEPTH || !sort_by_heuristic(items, span->count, halves)) {
        uint32_t half = (span->count / RAY_LEAF_SIZE + 1) / 2 * RAY_LEAF_SIZE;
        halves[0] = (Bin){box_around(items, half), half};
        halves[1] = (Bin){box_around(items + half, span->count - half), span->count - half};
    }
    span->middle = span->first + halves[0].count;
    splits->halves[span->middle][0] = (RaySpan){halves[0].box, span->first, halves[0].count, 0};
    splits->halves[span->middle][1] = (RaySpan){halves[1].box, span->middle, halves[1].count, 0};
}

static void split_once(void *context, size_t index)
{
    Level *level = context;
    split(level->splits, level->spans[index], 0);
}

static void split_to_leaves(void *context, size_t index)
{
    Level *level = context;
    struct Waiting {
        RaySpan *span;
        int depth;
    } stack[RAY_MAX_DEPTH + 1] = {{level->spans[index], SHARED_LEVELS}};
    for (size_t count = 1; count > 0;) {
        struct Waiting next = stack[--count];
        if (ray_span_is_leaf(next.span))
            continue;
        split(level->splits, next.span, next.depth);
        RaySpan *halves = level->splits->halves[next.span->middle];
        stack[count++] = (struct Waiting){&halves[1], next.depth + 1};
        stack[count++] = (struct Waiting){&halves[0], next.depth + 1};
    }
}

static void add_unless_leaf(Level *level, RaySpan *span)
{
    if (!ray_span_is_leaf(span))
        level->spans[level->count++] = span;
}

static Level level_below(const Level *level)
{
    Level below = {.splits = level->splits};
    for (size_t i = 0; i < level->count; i++) {
        RaySpan *halves = level->splits->halves[level->spans[i]->middle];
        add_unless_leaf(&below, &halves[0]);
        add_unless_leaf(&below, &halves[1]);
    }
    return below;
}

bool ray_splits_build(RaySplits *splits, const Vec3 *corners, uint32_t count, uint32_t threads,
                      Pool *pool)
{
    splits->sorted = POOL_ARRAY(pool, BoxedTriangle, count);
    splits->halves = pool_alloc(pool, count, sizeof *splits->halves);
    if (pool->exhausted)
        return false;
    for (size_t i = 0; i < count; i++)
        splits->sorted[i] = (BoxedTriangle){box_with_margin(&corners[3 * i]), (int32_t)i};
    splits->root = (RaySpan){box_around(splits->sorted, count), 0, count, 0};

    Level level = {.splits = splits};
    add_unless_leaf(&level, &splits->root);
    for (int depth = 0; depth < SHARED_LEVELS; depth++) {
        parallel_for(level.count, threads, split_once, &level);
        level = level_below(&level);
    }
    parallel_for(level.count, threads, split_to_leaves, &level);
    return true;
}
