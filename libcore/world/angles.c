#include "world/angles.h"

/* The engine's own value, which is a little under two pi. */
static const double TURN_IN_RADIANS = 6.2831852;

float table_sine(uint32_t step)
{
    return (float)sin(step * TURN_IN_RADIANS / TURN);
}

static void turn_pair(float *first, float *second, int32_t angle)
{
    uint32_t step = (0U - (uint32_t)angle) % TURN;
    float sine = table_sine(step);
    float cosine = table_sine(step + QUARTER_TURN);
    float a = *first;
    float b = *second;
    *first = a * cosine + b * sine;
    *second = b * cosine - a * sine;
}

Mat3 matrix_from_angles(const int32_t angles[3])
{
    Mat3 matrix = MAT3_IDENTITY;
    for (int i = 0; i < 3; i++) {
        Vec3 *row = &matrix.row[i];
        turn_pair(&row->z, &row->x, angles[1]);
        turn_pair(&row->y, &row->z, angles[0]);
        turn_pair(&row->x, &row->y, angles[2]);
    }
    return matrix;
}

static int32_t steps_against(double sine, double cosine)
{
    return (int32_t)((uint32_t)lrint(-atan2(sine, cosine) * TURN / TURN_IN_RADIANS) % TURN);
}

void angles_from_matrix(const Mat3 *matrix, int32_t angles[3])
{
    const Vec3 *row = matrix->row;
    float level = hypotf(row[1].x, row[1].y);
    /* Pitched straight up or down, yaw and roll turn about the same axis; yaw takes it all. */
    bool upright = level < 1e-3F;
    angles[0] = steps_against(-row[1].z, level);
    angles[1] = upright ? steps_against(-row[2].x, row[0].x) : steps_against(row[0].z, row[2].z);
    angles[2] = upright ? 0 : steps_against(row[1].x, row[1].y);
}
