/* The true sky, by Embree. Usage: sky-reference TRIANGLES SPOTS
 * It reads the triangles' corners, then each spot's position and normal, as floats. For each spot
 * it writes the share of its rays that are open, and the share that meet back faces. */
#include "yardstick.h"

#include "base/memory.h"
#include "unit/harness/random.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RAYS = 256
};

static bool measure(const Yardstick *yardstick, Vec3 position, Vec3 normal)
{
    Ray rays[RAYS];
    RayHit hits[RAYS];
    for (size_t i = 0; i < RAYS; i++)
        rays[i] =
            (Ray){vec3_step(position, normal, 1e-4F), random_over_hemisphere(normal), INFINITY};
    yardstick_nearest(yardstick, rays, RAYS, hits);
    float shares[2] = {0, 0};
    for (size_t i = 0; i < RAYS; i++)
        if (hits[i].triangle == RAY_MISSED || hits[i].back)
            shares[hits[i].triangle != RAY_MISSED] += 1.0F / RAYS;
    return fwrite(shares, sizeof shares, 1, stdout) == 1;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 3)
        return EXIT_FAILURE;
    size_t triangles = strtoul(arguments[1], NULL, 10), spots = strtoul(arguments[2], NULL, 10);
    Pool pool = {0};
    size_t count = 3 * triangles + 2 * spots;
    Vec3 *given = POOL_ARRAY(&pool, Vec3, count);
    if (!given || fread(given, sizeof *given, count, stdin) != count)
        return EXIT_FAILURE;
    random_restart();
    Yardstick yardstick =
        yardstick_build(&(RayTriangles){.corners = given, .count = triangles}, true);
    bool done = true;
    for (size_t i = 3 * triangles; done && i < count; i += 2)
        done = measure(&yardstick, given[i], given[i + 1]);
    yardstick_free(&yardstick);
    pool_free(&pool);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
