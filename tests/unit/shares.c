/* What each light adds to an instance, and which instances it reaches. */
#include "harness/saving.h"

static const rgl_placement APART = {{30000, 0, 30000}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};

static rgl_mesh mesh_of(const rgl_world *world, uint32_t instance)
{
    rgl_mesh mesh = {.size = sizeof mesh};
    assert_ok(rgl_world_get_mesh(world, instance_of(world, instance).mesh, &mesh, NULL));
    return mesh;
}

static float top_half(float value)
{
    uint32_t bits = (uint32_t)float_bits(value) & 0xFFFF0000U;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The mean of the published -n * f over the corners of a mesh placed APART. */
static double mean_falloff(const rgl_mesh *mesh, const rgl_light *light)
{
    double sum = 0;
    double r = light->radius;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        double q = 0;
        double n = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double v = mesh->positions[3 * (size_t)mesh->corner_vertices[i] + axis] -
                       (light->position[axis] - APART.position[axis]);
            q += v * v;
            n += v * mesh->corner_normals[3 * i + axis];
        }
        float root = sqrtf(top_half((float)q));
        if (n < 0)
            sum -= n * top_half(1 / root) * (r * r + 3 * r) / 256 / (q + 3.0 * top_half(root));
    }
    return sum / mesh->corner_count;
}

/* This world has the default ambient and sun, which shines straight down. */
static double mean_daylight(const rgl_mesh *mesh, size_t channel)
{
    double sum = 0;
    for (size_t face = 0; face < mesh->face_count; face++)
        for (size_t i = mesh->face_starts[face]; i < mesh->face_starts[face + 1]; i++)
            sum += 128 + mesh->face_brightness[face] +
                   fmax(0, -mesh->corner_normals[3 * i + 1]) * (channel < 2 ? 128 : 100);
    return sum / mesh->corner_count;
}

static void assert_near(double found, double expected)
{
    if (!(fabs(expected) > 0.1 && fabs(found / expected - 1) < 1e-5))
        fail_msg("%f is not %f", found, expected);
}

TEST(shares_are_the_daylight_then_the_unclamped_mean_of_each_light_as_summed)
{
    rgl_world *world = open_world(UNLIT_ROOM);
    uint32_t id = info_of(world).unused_light_id;
    /* The first two share a cell, so the later is summed first. The last two do not shine. */
    rgl_light lights[] = {
        {{30030, -40, 30000}, id + 1, .active = 1, .radius = 512, .rgb = {30000, 100, -50}},
        {{30000, -90, 30020}, id, .active = 1, .radius = 700, .rgb = {-90, -80, -70}},
        {{29990, -70, 30010},
         first_object_light(world).id,
         .active = 1,
         .radius = 600,
         .rgb = {160, 60, -40}},
        {{30000, -50, 30000}, id + 2, .active = 0, .radius = 512, .rgb = {9, 9, 9}},
        {{50000, -50, 30000}, id + 3, .active = 1, .radius = 512, .rgb = {9, 9, 9}}};
    assert_ok(rgl_world_place_instance(world, FLOOR, &APART, NULL));
    assert_ok(rgl_world_replace_lights(world, lights, COUNT_OF(lights), NULL));
    rgl_mesh mesh = mesh_of(world, FLOOR);
    rgl_share shares[4];
    uint32_t count = 0;
    assert_ok(rgl_world_list_shares(world, FLOOR, shares, COUNT_OF(shares), &count, NULL));
    assert_int_equal(count, 4);
    assert_int_equal(shares[0].light, RGL_NONE);
    for (size_t c = 0; c < 3; c++) {
        assert_near(shares[0].rgb[c], mean_daylight(&mesh, c));
        for (size_t i = 0; i < 3; i++) {
            assert_int_equal(shares[i + 1].light, lights[i].id);
            assert_near(shares[i + 1].rgb[c], lights[i].rgb[c] * mean_falloff(&mesh, &lights[i]));
        }
    }
    assert_ok(rgl_world_list_shares(world, FLOOR, &shares[3], 1, &count, NULL));
    assert_int_equal(count, 4);
    assert_ok(rgl_world_list_shares(world, MISSING_STATIC, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    rgl_world_close(world);
}

static bool reaches(const rgl_world *world, const rgl_light *light, uint32_t index)
{
    rgl_instance instance = instance_of(world, index);
    if (instance.mesh == RGL_NONE ||
        (light->kind == RGL_LIGHT_MAP ? !instance.prelit : light->radius <= 0))
        return false;
    float square = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        float offset =
            (float)floor(light->position[axis]) - floorf(instance.placement.position[axis]);
        square += offset * offset;
    }
    float radius = mesh_of(world, index).radius;
    return square - radius * radius <= (float)light->radius * (float)light->radius;
}

/* The town has lights that are inactive, of negative radius, and on the boundary. */
TEST(light_reaches_the_instances_that_the_selection_rule_gives)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    LightList lights = lights_of(world, RGL_LIST_ALL);
    uint32_t total = 0;
    for (const rgl_light *light = lights.items; light < lights.items + lights.count; light++) {
        uint32_t found[128];
        uint32_t count = 0;
        uint32_t listed = 0;
        assert_ok(rgl_world_list_reached(world, light->id, found, COUNT_OF(found), &count, NULL));
        for (uint32_t i = 0; i < info_of(world).instance_count; i++)
            if (reaches(world, light, i))
                assert_true(listed < count && found[listed++] == i);
        assert_int_equal(count, listed);
        assert_ok(rgl_world_list_reached(world, light->id, &found[127], 1, &count, NULL));
        assert_int_equal(count, listed);
        total += count;
    }
    assert_true(total > lights.count);
    assert_int_equal(rgl_world_list_reached(world, NIGHT_LIGHT, NULL, 0, &total, NULL),
                     RGL_ERROR_NOT_FOUND);
    rgl_world_close(world);
}
