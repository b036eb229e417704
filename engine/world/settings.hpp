/// What can be chosen for a whole world.
#pragma once

#include "engine/broadphase/broadphase.hpp"
#include "engine/queries/pruner.hpp"
#include "engine/rigid/step_settings.hpp"

namespace narrowscope {

/// The default rigid handlers, with the soft cells filled.
[[nodiscard]] DispatchTable world_dispatch_table();

/// Gravity, the time step and the solvers' iterations are inherited.
struct WorldSettings : StepSettings {
    bool sleeping = true;
    /// When false nothing moves, and every pair that passes its filter is tested, static ones too.
    bool dynamics = true;
    BroadphaseSettings broadphase;
    NarrowphaseSettings narrowphase{.table = world_dispatch_table()};
    PrunerSettings pruners;
};

}  // namespace narrowscope
