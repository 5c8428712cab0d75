/* Saving into files that have changed since the world was opened. */
#include "harness/saving.h"

static const rgl_save_options OVERWRITE = {.size = sizeof OVERWRITE, .overwrite = 1};

static void edit_unit(rgl_world *world, int unit, int32_t amount)
{
    if (unit == 0)
        set_radius(world, DAY_LIGHT, amount);
    else if (unit == 1)
        set_radius(world, first_object_light(world).id, amount);
    else if (unit == 2)
        set_ambient(world, amount, 0, 0);
    else
        shift_east(world, unit == 3 ? FLOOR : first_actor_of(world), (float)amount);
}

static const char *const UNITS[] = {"lights of world 1", "object light 8", "world_ambientrgb[1]",
                                    "static 2", "object 0"};

static void save_from_another_handle(int unit, int32_t amount)
{
    rgl_world *other = open_world(TOWN_BY_DAY);
    edit_unit(other, unit, amount);
    save(other);
    rgl_world_close(other);
}

TEST(what_both_sides_changed_is_refused_by_name_until_told_to_overwrite)
{
    for (int unit = 0; unit < (int)COUNT_OF(UNITS); unit++) {
        fresh_town();
        rgl_world *world = open_world(TOWN_BY_DAY);
        save_from_another_handle(unit, 11);
        File map = file_at(TOWN_MAP);
        File ini = file_at(WORLD_INI);
        for (int mine = 0; mine < (int)COUNT_OF(UNITS); mine++)
            edit_unit(world, mine, 22);
        rgl_error error;
        assert_int_equal(rgl_world_save(world, NULL, NULL, &error), RGL_ERROR_CONFLICT);
        assert_mentions(error.message, UNITS[unit]);
        assert_file(TOWN_MAP, &map);
        assert_file(WORLD_INI, &ini);
        assert_ok(rgl_world_save(world, &OVERWRITE, NULL, NULL));
        assert_reopens_as(world);
        rgl_world_close(world);
    }
}

TEST(own_lights_changed_on_disk_are_refused_and_other_changes_stay_with_a_warning)
{
    for (int unit = 0; unit < (int)COUNT_OF(UNITS); unit++) {
        fresh_town();
        rgl_world *world = open_world(TOWN_BY_DAY);
        save_from_another_handle(unit, 11);
        rgl_save_report report = {.size = sizeof report};
        assert_int_equal(rgl_world_save(world, NULL, &report, NULL),
                         unit < 2 ? RGL_ERROR_CONFLICT : RGL_OK);
        assert_int_equal(report.warning_count, unit >= 2);
        assert_false(report.map_written || report.ini_written);
        rgl_world_close(world);
    }
}

TEST(receipts_let_a_new_handle_replace_an_earlier_save_and_no_one_elses)
{
    for (int unit = 0; unit < (int)COUNT_OF(UNITS); unit++) {
        fresh_town();
        rgl_world *first = open_world(TOWN_BY_DAY);
        rgl_world *second = open_world(TOWN_BY_DAY);
        edit_unit(first, unit, 11);
        rgl_save_report report = save(first);
        rgl_save_options options = {.size = sizeof options,
                                    .receipts = report.receipts,
                                    .receipt_count = report.receipt_count};
        edit_unit(second, unit, 22);
        assert_int_equal(rgl_world_save(second, NULL, NULL, NULL), RGL_ERROR_CONFLICT);
        assert_ok(rgl_world_save(second, &options, NULL, NULL));
        assert_reopens_as(second);
        assert_int_equal(rgl_world_save(first, &options, NULL, NULL), RGL_ERROR_CONFLICT);
        rgl_world_close(first);
        rgl_world_close(second);
    }
}

TEST(rewritten_scripts_and_another_worlds_lights_are_kept)
{
    File map = fresh_town();
    rgl_world *world = open_world(TOWN_BY_DAY);
    replace_in_section(&map, "RASC", 0, 3, text_bytes("a longer script"));
    remove_light_record(&map, NIGHT_LIGHT);
    put_file(TOWN_MAP, &map);
    set_radius(world, OTHER_DAY_LIGHT, 7);
    save(world);
    store_u16(record_of(&map, "MPSL", OTHER_DAY_LIGHT - 1) + 20, 7);
    assert_file(TOWN_MAP, &map);
    rgl_world_close(world);
}

TEST(opaque_bytes_that_changed_on_disk_are_kept_or_refused)
{
    File map = fresh_town();
    rgl_world *world = open_world(TOWN_BY_DAY);
    store_u16(record_of(&map, "MPSL", OTHER_DAY_LIGHT) + 22, 0xBEEF);
    put_file(TOWN_MAP, &map);
    set_radius(world, DAY_LIGHT, 7);
    if (rgl_world_save(world, NULL, NULL, NULL) != RGL_ERROR_CONFLICT)
        store_u16(record_of(&map, "MPSL", DAY_LIGHT) + 20, 7);
    rgl_world_close(world);
    assert_file(TOWN_MAP, &map);
}

TEST(another_map_or_a_damaged_one_in_the_game_is_refused_until_told_to_overwrite)
{
    for (int damaged = 0; damaged < 2; damaged++) {
        File map = fresh_town();
        File other = damaged ? file_of("not a map") : file_at(GAME "/maps/ROOM.RGM");
        rgl_world *world = open_world(TOWN_BY_DAY);
        put_file(TOWN_MAP, &other);
        rgl_error error;
        assert_int_equal(rgl_world_save(world, NULL, NULL, &error),
                         damaged ? RGL_ERROR_FORMAT : RGL_ERROR_MISMATCH);
        assert_mentions(error.file, "TOWN.RGM");
        assert_file(TOWN_MAP, &other);
        assert_ok(rgl_world_save(world, &OVERWRITE, NULL, NULL));
        assert_file(TOWN_MAP, &map);
        assert_file(TOWN_MAP BACKUP, &other);
        rgl_world_close(world);
    }
}
