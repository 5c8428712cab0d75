#include "town.h"

#include "unit/harness/random.h"

#include <stdlib.h>

#define FULL_TURN 6.2831853F
#define LIFT 0.002F

enum {
    POINTS_PER_TRIANGLE = 4,
    LAMPS_TRIED = 24,
};

static void add_corner(Town *town, Vec3 corner)
{
    if (!ARRAY_PUSH(town->corners, corner))
        abort();
}

/* A parallelogram in `cuts` by `cuts` quads. */
static void add_sheet(Town *town, Vec3 start, Vec3 across, Vec3 up, int cuts)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int quad = 0; quad < cuts * cuts; quad++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int column = quad % cuts + steps[i][0], row = quad / cuts + steps[i][1];
            Vec3 offset = vec3_add(vec3_scale(across, (float)column / (float)cuts),
                                   vec3_scale(up, (float)row / (float)cuts));
            add_corner(town, vec3_add(start, offset));
        }
    }
}

/* Half of the boxes are square to the axes. */
static void add_box(Town *town, Vec3 start)
{
    float turn = random_below(2) ? random_float(0, FULL_TURN) : 0;
    Vec3 size = random_vector(1, 8);
    const Vec3 edges[] = {{size.x * cosf(turn), 0, -size.x * sinf(turn)},
                          {0, size.y, 0},
                          {size.z * sinf(turn), 0, size.z * cosf(turn)}};
    int cuts = random_int(1, 5);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 first = edges[(axis + 1) % 3], second = edges[(axis + 2) % 3];
        add_sheet(town, start, second, first, cuts);
        add_sheet(town, vec3_add(start, edges[axis]), first, second, cuts);
    }
}

static Vec3 random_place(float width, float lowest, float highest)
{
    Vec3 place = random_vector(0, width);
    place.y = random_float(lowest, highest);
    return place;
}

Town town_generate(size_t objects)
{
    Town town = {0};
    float width = 6 * sqrtf((float)objects);
    add_sheet(&town, (Vec3){0, 0, 0}, (Vec3){0, 0, width}, (Vec3){width, 0, 0}, (int)(width / 8));
    for (size_t i = 0; i < objects; i++)
        add_box(&town, random_place(width, -1, 2));
    for (size_t i = 0; i < TOWN_LAMPS; i++)
        town.lamps[i] = random_place(width, 2, 10);
    return town;
}

RayTriangles town_triangles(const Town *town)
{
    return (RayTriangles){.corners = town->corners.items, .count = town->corners.count / 3};
}

void town_free(Town *town)
{
    free(town->corners.items);
}

static const Vec3 *corners_of(const Town *town, size_t triangle)
{
    return &town->corners.items[3 * triangle % town->corners.count];
}

static Vec3 normal_of(const Town *town, size_t triangle)
{
    const Vec3 *corners = corners_of(town, triangle);
    return vec3_unit(cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

static Vec3 point_above(const Town *town, size_t triangle)
{
    const Vec3 *corners = corners_of(town, triangle);
    float out = sqrtf(random_float(0, 1));
    float along = random_float(0, 1);
    Vec3 offset = vec3_add(vec3_scale(vec3_sub(corners[1], corners[0]), out * (1 - along)),
                           vec3_scale(vec3_sub(corners[2], corners[0]), out * along));
    return vec3_add(vec3_add(corners[0], offset), vec3_scale(normal_of(town, triangle), LIFT));
}

/* One of the nearer lamps that the triangle faces, if it faces any. */
static Vec3 lamp_for(const Town *town, size_t triangle)
{
    Vec3 normal = normal_of(town, triangle), chosen = town->lamps[0];
    float least = INFINITY;
    for (int i = 0; i < LAMPS_TRIED; i++) {
        Vec3 lamp = town->lamps[random_below(TOWN_LAMPS)];
        Vec3 way = vec3_sub(lamp, *corners_of(town, triangle));
        if (dot(way, normal) > 0 && dot(way, way) < least) {
            least = dot(way, way);
            chosen = lamp;
        }
    }
    return chosen;
}

void town_rays_to_one_lamp(const Town *town, size_t triangle, Ray rays[TOWN_BATCH])
{
    Vec3 lamp = lamp_for(town, triangle);
    for (size_t i = 0; i < TOWN_BATCH; i++) {
        Vec3 point = point_above(town, triangle + i / POINTS_PER_TRIANGLE);
        rays[i] = (Ray){point, vec3_sub(lamp, point), 1};
    }
}

void town_rays_to_the_sun(const Town *town, size_t triangle, Ray rays[TOWN_BATCH])
{
    for (size_t i = 0; i < TOWN_BATCH; i++) {
        Vec3 point = point_above(town, triangle + i / POINTS_PER_TRIANGLE);
        rays[i] = (Ray){point, {0.48F, 0.6F, 0.64F}, INFINITY};
    }
}

void town_rays_to_many_lamps(const Town *town, size_t triangle, Ray rays[TOWN_BATCH])
{
    Vec3 point = point_above(town, triangle);
    for (size_t i = 0; i < TOWN_BATCH; i++)
        rays[i] = (Ray){point, vec3_sub(lamp_for(town, triangle), point), 1};
}

void town_rays_over_hemisphere(const Town *town, size_t triangle, Ray rays[TOWN_BATCH])
{
    Vec3 point = point_above(town, triangle), normal = normal_of(town, triangle);
    for (size_t i = 0; i < TOWN_BATCH; i++)
        rays[i] = (Ray){point, random_over_hemisphere(normal), INFINITY};
}
