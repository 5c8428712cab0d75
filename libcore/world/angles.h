/* The engine's angles: 2,048 steps to the turn, through its own sine table. */
#pragma once

#include "base/vec.h"

enum {
    TURN = 2048,
    QUARTER_TURN = TURN / 4
};

/* An entry of the table, which has a turn and a quarter so that it serves for cosines too. */
float table_sine(uint32_t step);

/* Pitch, yaw and roll. */
Mat3 matrix_from_angles(const int32_t angles[3]);

/* The angles whose matrix is nearest to a rotation. */
void angles_from_matrix(const Mat3 *matrix, int32_t angles[3]);
