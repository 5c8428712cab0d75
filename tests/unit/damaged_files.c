/* Every file of the conformance game, damaged in many ways. The sanitizers do most of the work. */
#include "harness/random.h"
#include "harness/worlds.h"

#include "base/files.h"

typedef void Damage(const FolderEntry *file, Bytes whole);

static rgl_status open_and_shade(const FolderEntry *file, Bytes contents, rgl_error *error)
{
    const char *name = file->name.text;
    rgl_open_options options = {.size = sizeof options, .has_world = 1, .world = ROOM};
    if (strstr(name, "TOWN") || strstr(name, "NIGHT") || strstr(name, "302"))
        options.world = TOWN_BY_NIGHT;
    save_file(file->path, contents);
    rgl_world *world = NULL;
    rgl_status status = rgl_world_open(GAME, &options, &world, error);
    assert_int_equal(world == NULL, status != RGL_OK);
    if (world)
        assert_ok(rgl_world_shade(world, NULL, NULL, NULL, NULL));
    rgl_world_close(world);
    return status;
}

static void damage_every_file(Damage *damage)
{
    static const char *const folders[] = {GAME, GAME "/maps", GAME "/fxart"};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Folder folder;
        Error error;
        assert_true(folder_list(folders[i], &pool, &folder, &error) && folder.count > 0);
        for (const FolderEntry *file = folder.entries; file < folder.entries + folder.count;
             file++) {
            if (!strchr(file->name.text, '.'))
                continue;
            Bytes whole = load_file(file->path, &pool);
            damage(file, whole);
            save_file(file->path, whole);
        }
    }
    pool_free(&pool);
}

/* Maps and archives end in a mark, so no cut can pass. Other kinds can lose an unused part. */
static void check_cut(const FolderEntry *file, Bytes part)
{
    rgl_error error;
    const char *name = file->name.text;
    if (open_and_shade(file, part, &error) == RGL_OK)
        assert_false(strstr(name, ".RGM") || strstr(name, ".ROB"));
    else if (!strstr(name, ".INI"))
        assert_non_null(strstr(error.file, name));
}

static void cut_short(const FolderEntry *file, Bytes whole)
{
    for (size_t size = 0; size < whole.size; size += 1 + size / 4) {
        check_cut(file, (Bytes){whole.data, size});
        check_cut(file, (Bytes){whole.data, whole.size - 1 - size});
    }
}

static void change_bytes(const FolderEntry *file, Bytes whole)
{
    Pool pool = {0};
    uint8_t *copy = POOL_ARRAY(&pool, uint8_t, whole.size);
    for (int trial = 0; whole.size && trial < 30; trial++) {
        memcpy(copy, whole.data, whole.size);
        for (int i = 0; i <= trial; i++)
            copy[random_below((uint32_t)whole.size)] = (uint8_t)(i % 2 ? 255 : random_below(256));
        open_and_shade(file, (Bytes){copy, whole.size}, NULL);
    }
    pool_free(&pool);
}

TEST(file_cut_short_opens_or_gives_an_error_that_names_it)
{
    damage_every_file(cut_short);
}

TEST(file_with_changed_bytes_opens_or_gives_an_error)
{
    damage_every_file(change_bytes);
}
