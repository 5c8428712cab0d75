#include "fit/trials.h"

#include "world/lights.h"

#include <stdlib.h>

/* Where the radius is free to choose, it is the one that gives this strength. */
#define USUAL_STRENGTH 255.0F
#define HIGHEST_PLACE 1e6F

typedef struct Near {
    float radius; /* The least that selects it. */
    uint32_t object;
} Near;

/* For a light whose strength times reach is 1. */
typedef struct Response {
    Vec3 pull, stiffness;
    float seams; /* More stiffness, for each channel. */
} Response;

static int compare_near(const void *left, const void *right)
{
    const Near *a = left, *b = right;
    return a->radius != b->radius ? COMPARE(a->radius, b->radius) : COMPARE(a->object, b->object);
}

static float least_radius(const GoalPart *part, Vec3 position)
{
    Vec3 offset = vec3_sub(position, part->placement.origin);
    float radius = floorf(sqrtf(fmaxf(dot(offset, offset) - part->bound * part->bound, 1)));
    return within_reach(offset, part->bound, radius * radius) ? radius : radius + 1;
}

static void list_near(Prober *prober, PointLight widest)
{
    const Problem *problem = prober->problem;
    prober->near.count = 0;
    for (uint32_t i = 0; i < problem->object_count; i++) {
        const GoalPart *part = &problem->goal->parts[i];
        if (light_selects(&widest, part->placement.origin, part->bound) &&
            !ARRAY_PUSH(prober->near, ((Near){least_radius(part, widest.position), i})))
            prober->out_of_memory = true;
    }
    sort_items(prober->near.items, prober->near.count, sizeof(Near), compare_near);
}

/* The engine's falloff, with true roots. */
static inline Lanes gains_from(const Lanes position[3], const Lanes normal[3], Vec3 light)
{
    Lanes x = light.x - position[0], y = light.y - position[1], z = light.z - position[2];
    Lanes square = x * x + y * y + z * z;
    Lanes facing = x * normal[0] + y * normal[1] + z * normal[2];
    return lanes_where(facing > 0, facing / (square * (lanes_root(square) + 3)));
}

/* Selecting an object opens its seams with those that need a larger radius, and closes the rest. */
static float seam_change(const Problem *problem, Near near, Vec3 position)
{
    const Seams *seams = &problem->seams;
    float change = 0;
    for (uint32_t i = seams->starts[near.object]; i < seams->starts[near.object + 1]; i++) {
        const Seam *seam = &seams->items[i];
        float other = least_radius(&problem->goal->parts[seam->other], position);
        Lanes gains = gains_from(seam->position, seam->normal, position);
        change += (float)COMPARE(other, near.radius) * lanes_total(seam->area * gains * gains);
    }
    return change * problem->weight_per_area;
}

/* The pull is that which there would be without the replaced light. */
static Response respond(const Prober *prober, const Points *points, Vec3 position)
{
    static const Lanes none = {0};
    const Problem *problem = prober->problem;
    const Term *own = points_find_term(points, prober->replaced);
    const Lanes *own_gains = own ? own->gains : &none;
    Vec3 local =
        localize_light(&(PointLight){.position = position}, &points->part->placement).position;
    Lanes pull[3] = {0}, stiffness[3] = {0}, overlap[3] = {0};
    for (const PointQuad *quad = points->quads; quad < points->quads + points->quad_count; quad++) {
        Lanes gains = gains_from(quad->position, quad->normal, local);
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            Lanes weighed = quad->firmness[c] * gains;
            pull[c] += quad->pull[c] * gains;
            stiffness[c] += weighed * gains;
            overlap[c] += weighed * *own_gains;
        }
        own_gains += own != NULL;
    }
    Response response = {lanes_totals(pull), lanes_totals(stiffness), 0};
    if (own)
        response.pull =
            vec3_add(response.pull, vec3_times(lanes_totals(overlap),
                                               problem->lights.items[own->light].point.strength));
    return response;
}

static float quotient(float pull, float stiffness)
{
    return stiffness > 0 ? pull / stiffness : 0;
}

/* Any radius from `least` to `most` selects the same instances, and only scales the light. */
static void consider(Trial *best, Response response, float least, float most)
{
    float seams = fmaxf(response.seams, 0);
    response.stiffness = vec3_add(response.stiffness, vec3_splat(seams));
    Vec3 wanted = {quotient(response.pull.x, response.stiffness.x),
                   quotient(response.pull.y, response.stiffness.y),
                   quotient(response.pull.z, response.stiffness.z)};
    if (!(dot(wanted, response.pull) > best->gain))
        return;
    float usual = floorf(sqrtf(256 * vec3_largest(wanted) / USUAL_STRENGTH));
    float radius = fminf(fmaxf(usual, least), most);
    float reach = radius * (radius + 3) / 256;
    Vec3 strength =
        vec3_round(vec3_clamp(vec3_scale(wanted, 1 / reach), WEAKEST_STRENGTH, STRONGEST_STRENGTH));
    Vec3 given = vec3_scale(strength, reach);
    float gain = 2 * dot(given, response.pull) - dot(given, vec3_times(given, response.stiffness));
    if (gain > best->gain)
        *best = (Trial){
            {best->light.position, radius, strength}, best->stride, seams * reach * reach, gain};
}

Trial trial_at(Prober *prober, Vec3 position, float widest, float stride)
{
    const Vec3 lowest = {0, -HIGHEST_PLACE, 0}, highest = {MAP_EDGE, HIGHEST_PLACE, MAP_EDGE};
    position = vec3_round(vec3_min(vec3_max(position, lowest), highest));
    widest = floorf(fminf(widest, INT16_MAX));
    list_near(prober, (PointLight){.position = position, .radius = widest});
    Trial best = {.light.position = position, .stride = stride};
    Response sum = {0};
    size_t quads = 0;
    const Near *near = prober->near.items;
    for (size_t i = 0; i < prober->near.count; i++) {
        const Points *points = &prober->problem->objects[near[i].object];
        Response more = respond(prober, points, position);
        sum = (Response){vec3_add(sum.pull, more.pull), vec3_add(sum.stiffness, more.stiffness),
                         sum.seams + seam_change(prober->problem, near[i], position)};
        quads += points->quad_count;
        float least = near[i].radius;
        float most = i + 1 < prober->near.count ? near[i + 1].radius - 1 : widest;
        if (most < least)
            continue;
        consider(&best, sum, least, most);
        if (quads >= prober->most_quads)
            break;
    }
    return best;
}

/* The radius has room to grow, and to make up for the move. */
static Trial trial_near(Prober *prober, const Trial *trial, Vec3 position)
{
    return trial_at(prober, position, 1.5F * trial->light.radius + 2 * trial->stride + 64,
                    trial->stride);
}

Trial trial_again(Prober *prober, const Trial *trial)
{
    return trial_near(prober, trial, trial->light.position);
}

Trial trial_improve(Prober *prober, Trial trial, uint32_t tries)
{
    static const Vec3 WAYS[] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};
    uint32_t way = 0, failures = 0;
    bool moved = false;
    for (; tries > 0 && trial.stride >= 1; tries--) {
        Trial next =
            trial_near(prober, &trial, vec3_step(trial.light.position, WAYS[way], trial.stride));
        if (next.gain > trial.gain) {
            trial = next;
            failures = 1;
            moved = true;
            continue;
        }
        /* The way back is known to be worse. */
        way = (moved ? (way | 1) + 1 : way + 1) % COUNT_OF(WAYS);
        moved = false;
        if (++failures == COUNT_OF(WAYS)) {
            trial.stride /= 2;
            failures = 0;
        }
    }
    return trial;
}
