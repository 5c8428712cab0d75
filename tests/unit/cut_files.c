/* Every file of the conformance game, cut at every length, through its decoder. What was cut off is
 * poisoned, so the sanitizer sees any read of it. */
#include "harness/worlds.h"

#include "base/files.h"
#include "fuzz/targets.h"

#include <sanitizer/asan_interface.h>

static void cut_everywhere(const char *folder_path, const char *part_of_name, Target *decode)
{
    Pool pool = {0};
    Folder folder;
    Error error;
    size_t found = 0;
    assert_true(folder_list(folder_path, &pool, &folder, &error));
    for (const FolderEntry *file = folder.entries; file < folder.entries + folder.count; file++) {
        if (!strstr(file->name.text, part_of_name))
            continue;
        Bytes whole = load_file(file->path, &pool);
        for (size_t size = whole.size + 1; size-- > 0; found++) {
            ASAN_POISON_MEMORY_REGION(whole.data + size, MIN(whole.size + 1 - size, (size_t)16));
            decode((Bytes){whole.data, size});
        }
        ASAN_UNPOISON_MEMORY_REGION(whole.data, whole.size + 1);
    }
    assert_in_range(found, 500, SIZE_MAX);
    pool_free(&pool);
}

TEST(each_cut_decodes_or_gives_a_cause)
{
    cut_everywhere(GAME, "WORLD.INI", fuzz_world_ini);
    cut_everywhere(GAME "/maps", ".RGM", fuzz_rgm);
    cut_everywhere(GAME "/maps", ".WLD", fuzz_wld);
    cut_everywhere(GAME "/fxart", ".ROB", fuzz_rob);
    cut_everywhere(GAME "/fxart", ".3D", fuzz_model);
    cut_everywhere(GAME "/fxart", ".COL", fuzz_col);
    cut_everywhere(GAME "/fxart", "TEXBSI", fuzz_texbsi);
}
