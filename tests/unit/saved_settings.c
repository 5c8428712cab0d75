/* The bytes of a saved WORLD.INI. */
#include "harness/saving.h"

#define KEYS(end) "world_map[1]=MAPS\\TOWN.RGM" end "world_palette[1]=3DART\\DAY.COL" end
#define HEAD "[world]\r\n" KEYS("\r\n")
#define AMBIENT "world_ambientrgb[1]="

/* The engine's defaults, but for one key. */
static const rgl_environment NEW_AMBIENT = {{1, 22, 255}, {128, 128, 100}, 0, 0};
static const rgl_environment NEW_SUN = {{128, 128, 128}, {1, 22, 255}, 0, 0};
static const rgl_environment NEW_ANGLE = {{128, 128, 128}, {128, 128, 100}, 2047, 0};

/* Gives the file as saved; with `revert`, as saved again with the edit taken back. */
static File saved(const char *before, const rgl_environment *environment, bool revert)
{
    fresh_town();
    save_file(WORLD_INI, text_bytes(before));
    rgl_world *world = open_world(TOWN_BY_DAY);
    assert_false(save(world).ini_written);
    assert_ok(rgl_world_set_environment(world, environment, NULL));
    rgl_save_report report = save(world);
    assert_true(report.ini_written && !report.map_written && !exists(TOWN_MAP BACKUP));
    assert_reopens_as(world);
    if (revert) {
        revert_everything(world);
        save(world);
    }
    rgl_world_close(world);
    return file_at(WORLD_INI);
}

static void assert_becomes(const char *before, const rgl_environment *edit, const char *after)
{
    File file = saved(before, edit, false);
    assert_string_equal((const char *)file.data, after);
    assert_int_equal(file.size, strlen(after));
}

#define assert_ambient_between(start, end)                                                         \
    assert_becomes(start "64,64,64" end, &NEW_AMBIENT, start "1,22,255" end)

TEST(line_ends_and_marks_are_kept)
{
    assert_ambient_between(HEAD AMBIENT, "\r\n");
    assert_ambient_between("[world]\n" KEYS("\n") AMBIENT, "\n");
    assert_ambient_between("\xEF\xBB\xBF" HEAD AMBIENT, "\r\n");
    assert_ambient_between(HEAD AMBIENT, "");
    assert_ambient_between(HEAD AMBIENT, "\x1A");
    assert_ambient_between(HEAD AMBIENT, "\r\n\x1A");
}

TEST(spaces_case_and_comments_are_kept)
{
    assert_ambient_between(HEAD ";" AMBIENT "9,9,9\r\n" AMBIENT, ";caf\xE9, 64\r\n");
    assert_becomes(HEAD " WORLD_AmbientRGB[1]\t= 64 ,\t64,  64 ; x\r\n", &NEW_AMBIENT,
                   HEAD " WORLD_AmbientRGB[1]\t= 1 ,\t22,  255 ; x\r\n");
}

TEST(similar_keys_and_other_worlds_are_left_alone)
{
    assert_ambient_between(HEAD "world_ambient[1]=5\r\nworld_ambientrgb[11]=5,5,5\r\n" AMBIENT,
                           "\r\nworld_ambientfx[1]=5\r\n");
}

TEST(every_occurrence_of_a_key_is_changed)
{
    assert_becomes(HEAD AMBIENT "5,5,5\r\n" AMBIENT "6,6,6\r\n", &NEW_AMBIENT,
                   HEAD AMBIENT "1,22,255\r\n" AMBIENT "1,22,255\r\n");
}

TEST(absent_key_gets_its_own_line_in_the_section_with_the_files_line_end)
{
    assert_becomes(HEAD, &NEW_AMBIENT, HEAD AMBIENT "1,22,255\r\n");
    assert_becomes(HEAD "\x1A", &NEW_AMBIENT, HEAD AMBIENT "1,22,255\r\n\x1A");
    assert_becomes("[world]\n" KEYS("\n") "[other]\nkey[1]=1\n", &NEW_AMBIENT,
                   "[world]\n" KEYS("\n") AMBIENT "1,22,255\n[other]\nkey[1]=1\n");
    assert_becomes(HEAD "world_sun[1]=5 ; last", &NEW_AMBIENT,
                   HEAD "world_sun[1]=5 ; last\r\n" AMBIENT "1,22,255");
}

TEST(empty_value_is_filled_in)
{
    assert_becomes(HEAD AMBIENT "\r\n", &NEW_AMBIENT, HEAD AMBIENT "1,22,255\r\n");
    assert_becomes(HEAD AMBIENT ";none\r\n", &NEW_AMBIENT, HEAD AMBIENT "1,22,255;none\r\n");
}

TEST(fourth_number_of_the_sun_is_kept)
{
    assert_becomes(HEAD "world_sunrgb[1]=9,9,9, 2\r\n", &NEW_SUN,
                   HEAD "world_sunrgb[1]=1,22,255, 2\r\n");
}

TEST(sun_that_was_absent_or_empty_gets_all_four_numbers)
{
    assert_becomes(HEAD, &NEW_SUN, HEAD "world_sunrgb[1]=1,22,255,0\r\n");
    assert_becomes(HEAD "world_sunrgb[1]=\r\n", &NEW_SUN, HEAD "world_sunrgb[1]=1,22,255,0\r\n");
}

TEST(misspelt_key_is_not_repaired)
{
    assert_becomes(HEAD "orld_sunangle[1]=256\r\n", &NEW_ANGLE,
                   HEAD "orld_sunangle[1]=256\r\nworld_sunangle[1]=2047\r\n");
}

TEST(reverting_after_a_save_takes_an_added_key_out_again)
{
    File file = saved(HEAD, &NEW_AMBIENT, true);
    assert_string_equal((const char *)file.data, HEAD);
}
