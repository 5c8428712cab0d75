#include "test.h"

#include "random.h"

#include <stdlib.h>

static struct CMUnitTest tests[64];
static size_t test_count;

static int start_test(void **state)
{
    (void)state;
    random_restart();
    return 0;
}

void register_test(const char *name, CMUnitTestFunction function)
{
    if (test_count == COUNT_OF(tests))
        abort();
    tests[test_count++] =
        (struct CMUnitTest){.name = name, .test_func = function, .setup_func = start_test};
}

int main(void)
{
    /* The macro around this function takes only a full array. */
    return _cmocka_run_group_tests("rglight", tests, test_count, NULL, NULL) != 0;
}
