#include "trace/direct.h"

#include "base/hash.h"
#include "trace/targets.h"

/* Where a lamp is faint, neighbouring samples of one face share a shadow ray, as long as it decides
 * no more light than this between them. That errs only at the edge of a faint shadow. */
#define LIGHT_PER_RAY (4.0F / 255)

/* The spots that one ray answers for. */
typedef struct Run {
    uint16_t first, end;
} Run;

typedef struct Volley {
    uint32_t count;
    Ray rays[BUNDLE_SAMPLES];
    Run runs[BUNDLE_SAMPLES];
    bool blocked[BUNDLE_SAMPLES];
} Volley;

static void aim_patch(Volley *volley, const Targets *targets, const TargetPatch *patch,
                      const Lamp *lamp, float faintest, uint32_t seed)
{
    Vec3 toward = lamp_is_parallel(lamp)
                      ? vec3_scale(lamp->direction, -1)
                      : vec3_sub(lamp->position, targets->spots[patch->first].position);
    /* Without shadows, a smooth normal may catch light from just behind the face. */
    if ((dot(toward, patch->normal) <= 0 && !lamp->shadowless) || !lamp_selects(lamp, patch->reach))
        return;
    float peak = lamp_peak(lamp, patch->ball);
    if (!(peak >= faintest))
        return;
    float sharers = patch->at_corners ? 1 : MIN(LIGHT_PER_RAY / peak, (float)PATCH_SAMPLES);
    uint32_t stride = MAX((uint32_t)sharers, 1U);
    uint32_t end = patch->first + patch->count;
    for (uint32_t first = patch->first; first < end; first += stride) {
        uint32_t count = MIN(stride, end - first);
        /* Each lamp asks another of them, so that the lamps' errors cancel. */
        Vec3 point = targets->spots[first + (seed * count >> 16)].position;
        volley->runs[volley->count] = (Run){(uint16_t)first, (uint16_t)(first + count)};
        volley->rays[volley->count++] = shadow_ray(lamp, point, lamp_approach(lamp, point));
    }
}

static void record(Field *field, const Targets *targets, const Volley *volley,
                   const LampChange *change)
{
    const Lamp *lamp = &change->lamp;
    Tally *offered = field->offered[lamp->group];
    for (uint32_t ray = 0; ray < volley->count; ray++) {
        if (volley->blocked[ray] && !offered)
            continue;
        for (uint32_t i = volley->runs[ray].first; i < volley->runs[ray].end; i++) {
            Spot spot = targets->spots[i];
            float share =
                lamp_share(lamp, spot.position, spot.normal, lamp_approach(lamp, spot.position));
            Vec3 light = vec3_scale(lamp->color, share);
            if (offered)
                tally_add(&offered[targets->samples[i]], light, change->sign);
            if (!volley->blocked[ray])
                tally_add(&field->arrived[lamp->group][targets->samples[i]], light, change->sign);
        }
    }
}

void shine_on_bundle(Field *field, uint32_t bundle, const LampWork *work)
{
    Targets targets;
    if (!targets_collect(&targets, field, bundle))
        return;
    uint64_t cast = 0;
    Volley volley = {0};
    for (size_t i = 0; i < work->changes.count; i++) {
        const LampChange *change = &work->changes.items[i];
        const Lamp *lamp = &change->lamp;
        if (!(lamp_peak(lamp, targets.ball) >= work->faintest))
            continue;
        uint32_t seed = (uint16_t)hash_quickly(bundle, &lamp->position, sizeof lamp->position);
        volley.count = 0;
        for (uint32_t k = 0; k < targets.patch_count; k++)
            aim_patch(&volley, &targets, &targets.patches[k], lamp, work->faintest, seed);
        rays_blocked(field->stage.rays, volley.rays, volley.count, volley.blocked);
        record(field, &targets, &volley, change);
        cast += volley.count;
    }
    field->rays_cast += cast;
}
