/* What several targets need. */
#include "targets.h"

#include "base/container.h"

#include <stdio.h>

void put_file(const char *path, Bytes contents)
{
    /* A new file is quicker than one that is cut back, which some file systems flush. */
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    PROMISE(file);
    PROMISE(contents.size == 0 || fwrite(contents.data, contents.size, 1, file) == 1);
    PROMISE(fclose(file) == 0);
}

Writer enveloped(const char *signature, Bytes input)
{
    Error error;
    Writer payload = {0}, file = {0};
    write_bytes(&payload, input);
    PROMISE(
        container_pack(&(ContainerType){.signature = signature, .version = 1, .largest = 1 << 24},
                       &payload, &file, &error));
    writer_free(&payload);
    return file;
}

rgl_world *open_room(void)
{
    static rgl_buffer *snapshot;
    rgl_world *world = NULL;
    if (snapshot) {
        PROMISE(!rgl_world_load_snapshot(rgl_buffer_data(snapshot), rgl_buffer_size(snapshot),
                                         &world, NULL));
        return world;
    }
    PROMISE(!rgl_world_open("Redguard", &(rgl_open_options){.has_world = 1, .world = 15}, &world,
                            NULL));
    PROMISE(!rgl_world_save_snapshot(world, &snapshot, NULL));
    return world;
}

rgl_status carry_pack(rgl_world *world, Bytes pack, rgl_error *error)
{
    const char *model = NULL;
    rgl_buffer *again = NULL;
    rgl_status status = RGL_OK;
    for (int i = 0; i < 2 && !status; i++)
        status = rgl_world_take_model(world, pack.data, pack.size, &model, error);
    if (!status && rgl_world_pack_model(world, RGL_INSTANCE_STATIC, model, &again, NULL))
        status = rgl_world_pack_model(world, RGL_INSTANCE_SPRITE, model, &again, error);
    rgl_buffer_close(again);
    return status;
}
