#include "world/poses.h"

#include "world/angles.h"

static const float MATRIX_ONE = 0x1p28F;
static const int32_t FARTHEST_STATIC = (1 << 23) - 1;

/* Above what is lost in splitting a matrix into rotation and scale; a sixth of an angle step. */
static const float SAME_MATRIX = 5e-4F;

/* Rounding three angles to whole steps moves an element by less than this. */
static const float SAME_ROTATION = 0.005F;

bool quantize_position(const double position[3], int steps, int32_t most, Int3 *rounded)
{
    for (int i = 0; i < 3; i++)
        if (!(fabs(position[i] * steps) <= most))
            return false;
    *rounded = (Int3){(int32_t)lrint(position[0] * steps), (int32_t)lrint(position[1] * steps),
                      (int32_t)lrint(position[2] * steps)};
    return true;
}

static bool has_angles(const Instance *instance)
{
    return instance->section == SECTION_MPOB || instance->section == SECTION_MPRP;
}

size_t pose_rotation_count(const Instance *instance)
{
    return has_angles(instance) ? 3 : 9;
}

bool pose_fits(const Instance *instance, const Pose *pose)
{
    Int3 at = pose->position;
    return has_angles(instance) ||
           quantize_position((double[]){at.x, at.y, at.z}, 1, FARTHEST_STATIC, &at);
}

static Mat3 pose_matrix(const Instance *instance, const Pose *pose)
{
    if (instance->kind == INSTANCE_SPRITE || instance->kind == INSTANCE_ROPE)
        return MAT3_IDENTITY;
    if (has_angles(instance))
        return matrix_from_angles(pose->rotation);
    Mat3 matrix;
    for (size_t i = 0; i < 3; i++) {
        const int32_t *row = &pose->rotation[3 * i];
        matrix.row[i] = vec3_scale(vec3_from_ints((Int3){row[0], row[1], row[2]}), 1 / MATRIX_ONE);
    }
    return matrix;
}

static Vec3 pose_position(const Instance *instance, const Pose *pose)
{
    Vec3 stored = vec3_from_ints(pose->position);
    return has_angles(instance) ? vec3_scale(stored, 1.0F / FRACTION_STEPS) : stored;
}

void instance_set_pose(Instance *instance, const Pose *pose)
{
    instance->pose = *pose;
    instance->position = pose_position(instance, pose);
    Int3 origin = has_angles(instance) ? whole_units(pose->position) : pose->position;
    instance->placement = (Placement){vec3_from_ints(origin), pose_matrix(instance, pose)};
}

static bool matrices_near(const Mat3 *a, const Mat3 *b, float tolerance)
{
    for (int i = 0; i < 3; i++) {
        Vec3 gap = vec3_sub(a->row[i], b->row[i]);
        if (!(fabsf(gap.x) <= tolerance && fabsf(gap.y) <= tolerance && fabsf(gap.z) <= tolerance))
            return false;
    }
    return true;
}

static bool quantize_matrix(const Mat3 *matrix, int32_t rotation[9])
{
    float elements[9];
    memcpy(elements, matrix, sizeof elements);
    for (int i = 0; i < 9; i++) {
        if (!(fabsf(elements[i]) < 8))
            return false;
        rotation[i] = (int32_t)lrintf(elements[i] * MATRIX_ONE);
    }
    return true;
}

static bool quantize_angles(const Mat3 *matrix, int32_t angles[3])
{
    if (!mat3_is_finite(matrix))
        return false;
    angles_from_matrix(matrix, angles);
    Mat3 rounded = matrix_from_angles(angles);
    return matrices_near(matrix, &rounded, SAME_ROTATION);
}

static bool fail_pose(const Instance *instance, const char *cause, Error *error)
{
    if (!instance_is_movable(instance))
        return FAIL(error, ERROR_UNSUPPORTED, "only statics and objects can be moved, not a %s",
                    instance_kind_name(instance->kind));
    return FAIL(error, ERROR_ARGUMENT, "%s record %u %s", section_tag(instance->section),
                instance->index, cause);
}

bool instance_place(Instance *instance, Vec3 position, const Mat3 *matrix, Error *error)
{
    Pose pose = instance->file_pose;
    Mat3 file_matrix = pose_matrix(instance, &pose);
    double exact[3] = {position.x, position.y, position.z};
    if (!vec3_equal(position, pose_position(instance, &pose)) &&
        !quantize_position(exact, has_angles(instance) ? FRACTION_STEPS : 1,
                           has_angles(instance) ? INT32_MAX : FARTHEST_STATIC, &pose.position))
        return fail_pose(instance, "is farther away than a map can hold", error);
    /* A sprite faces the camera, however it is turned. */
    if (instance->kind != INSTANCE_SPRITE && !matrices_near(matrix, &file_matrix, SAME_MATRIX)) {
        if (has_angles(instance) && !quantize_angles(matrix, pose.rotation))
            return fail_pose(instance, "is scaled, but an object can only be moved and turned",
                             error);
        if (!has_angles(instance) && !quantize_matrix(matrix, pose.rotation))
            return fail_pose(instance, "is scaled 8 times or more, which a map cannot hold", error);
    }
    if (!instance_is_movable(instance) && !pose_equal(&pose, &instance->file_pose))
        return fail_pose(instance, "", error);
    instance_set_pose(instance, &pose);
    return true;
}
