#include "boundary.h"

#include <stdio.h>
#include <stdlib.h>

SAME_VALUE(RGL_ERROR_ARGUMENT, ERROR_ARGUMENT);
SAME_VALUE(RGL_ERROR_NOTHING_TO_FIT, ERROR_NOTHING_TO_FIT);

/* Far above any struct of the ABI; a larger size was never set. */
enum {
    LARGEST_STRUCT = 4096
};

uint32_t rgl_abi_version(void)
{
    return RGL_ABI_VERSION;
}

const char *rgl_version(void)
{
    return RGL_VERSION;
}

rgl_status finish(bool done, const Error *problem, rgl_error *error)
{
    if (done)
        return RGL_OK;
    if (error) {
        error->kind = (rgl_status)problem->kind;
        error->offset = problem->offset;
        (void)snprintf(error->file, sizeof error->file, "%s", problem->file);
        (void)snprintf(error->message, sizeof error->message, "%s%s%s", problem->file,
                       problem->file[0] ? ": " : "", problem->cause);
    }
    return (rgl_status)problem->kind;
}

static bool read_size(const void *given, size_t first_size, size_t *size, Error *problem)
{
    uint32_t stated = 0;
    memcpy(&stated, given, sizeof stated);
    *size = stated ? stated : first_size;
    return (*size >= sizeof stated && *size <= LARGEST_STRUCT) ||
           FAIL(problem, ERROR_ARGUMENT, "a struct's size is %u; zero it and set it to its sizeof",
                stated);
}

bool take_sized(const void *given, void *known, size_t known_size, size_t first_size,
                Error *problem)
{
    size_t size = 0;
    if (!given)
        return true;
    if (!read_size(given, first_size, &size, problem))
        return false;
    memcpy(known, given, MIN(size, known_size));
    for (size_t i = known_size; i < size; i++)
        if (((const uint8_t *)given)[i])
            return FAIL(problem, ERROR_UNSUPPORTED,
                        "an option is set that this rglight does not have; update rglight");
    return true;
}

bool give_sized(void *given, const void *known, size_t known_size, size_t first_size,
                Error *problem)
{
    const size_t start = sizeof(uint32_t);
    size_t size = 0;
    if (!given)
        return FAIL(problem, ERROR_ARGUMENT, "the struct to fill is NULL");
    if (!read_size(given, first_size, &size, problem))
        return false;
    memset((uint8_t *)given + start, 0, size - start);
    memcpy((uint8_t *)given + start, (const uint8_t *)known + start, MIN(size, known_size) - start);
    return true;
}

bool give_buffer(bool done, Writer *bytes, rgl_buffer **buffer, Error *problem)
{
    rgl_buffer *made = done ? malloc(sizeof *made) : NULL;
    if (made)
        made->writer = *bytes;
    else
        writer_free(bytes);
    if (buffer)
        *buffer = made;
    else
        rgl_buffer_close(made);
    return done && (made || FAIL_MEMORY(problem));
}

const uint8_t *rgl_buffer_data(const rgl_buffer *buffer)
{
    return buffer ? written(&buffer->writer).data : NULL;
}

uint64_t rgl_buffer_size(const rgl_buffer *buffer)
{
    return buffer ? written(&buffer->writer).size : 0;
}

void rgl_buffer_close(rgl_buffer *buffer)
{
    if (buffer)
        writer_free(&buffer->writer);
    free(buffer);
}
