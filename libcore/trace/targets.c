#include "trace/targets.h"

bool targets_collect(Targets *targets, const Field *field, uint32_t bundle)
{
    const Samples *samples = &field->samples;
    const Stage *stage = &field->stage;
    Box all = BOX_EMPTY;
    uint32_t count = 0;
    targets->patch_count = 0;
    for (uint32_t i = samples->bundle_starts[bundle]; i < samples->bundle_starts[bundle + 1]; i++) {
        if (patch_depth(field, i) == UNSEEN)
            continue;
        const Patch *patch = &samples->patches[i];
        Box box = BOX_EMPTY;
        uint32_t first = count;
        for (uint32_t k = 0; k < patch->count; k++) {
            if (field->states[patch->first_sample + k] == SAMPLE_SKIPPED)
                continue;
            targets->spots[count] = patch_spot(stage, patch, k);
            targets->samples[count] = patch->first_sample + k;
            box = box_with(box, targets->spots[count++].position);
        }
        all = box_union(all, box);
        targets->patches[targets->patch_count++] = (TargetPatch){
            ball_around(box), patch_normal(stage, patch),
            stage->mesh_reaches[stage->facets[patch->facet].mesh], first, count - first};
    }
    targets->ball = ball_around(all);
    return count > 0;
}
