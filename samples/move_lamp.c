/* Opens a world, moves its first lamp, and writes the colours as a table.
 *
 *     move_lamp build/samples/Redguard 2 moved.json
 */
#include <rglight.h>

#include <stdio.h>
#include <stdlib.h>

static rgl_status move_first_lamp(rgl_world *world, rgl_error *error)
{
    rgl_light lamp;
    uint32_t count = 0;
    rgl_status status = rgl_world_list_lights(world, RGL_LIST_ALL, &lamp, 1, &count, error);
    if (status != RGL_OK || count == 0)
        return status;
    lamp.position[0] += 320;
    return rgl_world_set_light(world, &lamp, error);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "Usage: move_lamp SOURCE WORLD TABLE\n");
        return 2;
    }
    rgl_open_options options = {
        .size = sizeof options, .has_world = 1, .world = (uint32_t)strtoul(argv[2], NULL, 10)};
    rgl_changes changes = {.size = sizeof changes};
    rgl_world *world = NULL;
    rgl_table *table = NULL;
    rgl_error error;

    /* The first bake changes everything; the second, only what the lamp reaches. */
    int failed = rgl_world_open(argv[1], &options, &world, &error) ||
                 rgl_world_bake(world, NULL, &changes, &error) || move_first_lamp(world, &error) ||
                 rgl_world_bake(world, NULL, &changes, &error) ||
                 rgl_table_from_world(world, &table, &error) ||
                 rgl_table_write(table, argv[3], &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%u instances changed\n", changes.count);
    rgl_table_close(table);
    rgl_world_close(world);
    return failed;
}
