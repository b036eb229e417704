#include "app/playback/soft_inspection.hpp"

namespace narrowscope {

SoftInspection inspect_soft_pair(const LiveScene& start, ObjectPair objects) {
    SoftInspection inspection{start.world};
    const BodyId a = start.body_of(objects.a);
    const BodyId b = start.body_of(objects.b);
    StepHooks hooks;
    if (a == b) {
        hooks.traced_self = a;
        hooks.soft_self = &inspection.trace;
        inspection.source = InspectionSource::simulated;
    } else {
        hooks.traced_pair = start.world.broadphase().key_of(a, b);
        hooks.soft_pair = &inspection.trace;
        hooks.near_callback = [&](const World& running, const Pair& pair) {
            const bool wanted = default_near_callback(running, pair);
            if (pair.key != hooks.traced_pair) return wanted;
            inspection.source = wanted ? InspectionSource::simulated : InspectionSource::skipped;
            return true;
        };
    }
    inspection.world.detect(hooks);
    return inspection;
}

}  // namespace narrowscope
