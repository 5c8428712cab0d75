#include "harness/test.h"

static int32_t top_seven_bits(double value)
{
    int exponent = 0;
    return (int32_t)((frexp(value, &exponent) * 2 - 1) * 128);
}

static int32_t half_rounded_down(int32_t value)
{
    return (int32_t)floor(value / 2.0);
}

/* The definition by two tables, in double, sharing no step with the library's bit tricks. */
static CoarseRoots from_tables(int32_t e, int32_t m)
{
    double sample = (1 + m / 128.0) * (e % 2 ? 2 : 1);
    int32_t root = top_seven_bits(sqrt(sample));
    int32_t inverse = top_seven_bits(1 / sqrt(sample));
    return (CoarseRoots){
        bits_float((half_rounded_down(e) + 127) << 23 | root << 16),
        bits_float(half_rounded_down((inverse ? 253 : 254) - e) << 23 | inverse << 16)};
}

TEST(roots_follow_the_two_tables_at_every_entry_and_exponent)
{
    static const int32_t ignored_bits[] = {0, 1, 0x8000, 0xFFFF};
    for (int32_t e = -127; e <= 127; e++) {
        for (int32_t m = 0; m < 128; m++) {
            CoarseRoots expected = from_tables(e, m);
            for (size_t i = 0; i < COUNT_OF(ignored_bits); i++) {
                float square = bits_float((e + 127) << 23 | m << 16 | ignored_bits[i]);
                assert_same_float(coarse_roots(square).root, expected.root);
                assert_same_float(coarse_roots(square).inverse, expected.inverse);
            }
        }
    }
}

TEST(roots_match_the_published_figures)
{
    static const float rows[][3] = {{1, 1, 1},
                                    {2, 1.4140625F, 0.70703125F},
                                    {36, 6, 0.166015625F},
                                    {80, 8.9375F, 0.111328125F},
                                    {757, 27.375F, 0.0361328125F},
                                    {0.3F, 0.54296875F, 1.828125F}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_same_float(coarse_roots(rows[i][0]).root, rows[i][1]);
        assert_same_float(coarse_roots(rows[i][0]).inverse, rows[i][2]);
    }
}
