/* The readers of rglight's own files, with one of their allocations failing. */
#include "targets.h"

#include <cJSON.h>
#include <errno.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

/* The allocation that takes it to 0 fails. */
static _Thread_local long countdown;

void fail_allocation(long number)
{
    countdown = number;
}

static bool fails_now(void)
{
    if (countdown == 0 || --countdown > 0)
        return false;
    errno = ENOMEM;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return fails_now() ? NULL : __real_realloc(old, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef rgl_status Reading(rgl_world *world, const char *path, Bytes file, rgl_error *error);

static rgl_status read_table(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)file;
    rgl_table *table = NULL;
    rgl_status status = rgl_table_read(path, &table, error);
    status = status ? status : rgl_table_write(table, path, error);
    rgl_table_close(table);
    return status;
}

static rgl_status read_surfaces(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)file;
    rgl_surfaces *surfaces = NULL;
    rgl_status status = rgl_surfaces_read(path, &surfaces, error);
    status = status ? status : rgl_surfaces_write(surfaces, path, error);
    rgl_surfaces_close(surfaces);
    return status;
}

static rgl_status read_patch(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)file;
    rgl_patch *patch = NULL;
    rgl_status status = rgl_patch_read(path, &patch, error);
    status = status ? status : rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, NULL, error);
    rgl_patch_close(patch);
    return status ? status : rgl_mod_write((const rgl_world *[]){world}, 1, NULL, "a.rgmod", error);
}

static rgl_status read_snapshot(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)path;
    rgl_world *loaded = NULL;
    rgl_status status = rgl_world_load_snapshot(file.data, file.size, &loaded, error);
    rgl_world *sibling = NULL;
    status = status ? status : rgl_world_open_sibling(loaded, 20, &sibling, error);
    rgl_world_close(sibling);
    rgl_world_close(loaded);
    return status;
}

static rgl_status read_labels(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)path;
    return rgl_world_load_labels(world, file.data, file.size, error);
}

/* A byte picks the reader, and two more the allocation. */
void fuzz_starved(Bytes input)
{
    static const struct {
        const char *path;
        Reading *read;
    } readers[] = {{"table.json", read_table},       {"table.rgc", read_table},
                   {"surfaces.json", read_surfaces}, {"patch.json", read_patch},
                   {"mod.rgmod", read_patch},        {"snapshot", read_snapshot},
                   {"labels", read_labels}};
    Reader reader = reader_at(input, 0);
    const size_t choice = read_u8(&reader) % COUNT_OF(readers);
    const uint16_t victim = read_u16(&reader);
    const Bytes file = read_bytes(&reader, remaining(&reader));
    rgl_world *world = open_room();
    rgl_error error = {0};
    put_file(readers[choice].path, file);
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});
    fail_allocation(victim);
    const rgl_status status = readers[choice].read(world, readers[choice].path, file, &error);
    fail_allocation(0);
    PROMISE(status == RGL_OK || error.message[0]);
    PROMISE(!rgl_world_bake(world, &(rgl_bake_options){.threads = 1}, NULL, NULL));
    rgl_world_close(world);
}
