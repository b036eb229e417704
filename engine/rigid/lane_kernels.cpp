// Highway includes this file once for each instruction set.
#include "engine/rigid/lane_kernels.hpp"

#include "engine/core/lane_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/rigid/lane_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace narrowscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, lane_count>;
using Wide = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t width = hn::MaxLanes(tag);

struct Wide2 {
    Wide x, y;
};
struct Wide3 {
    Wide x, y, z;
};

HWY_INLINE Wide3 operator+(const Wide3& a, const Wide3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Wide3 operator-(const Wide3& a, const Wide3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Wide3 operator*(Wide scale, const Wide3& v) {
    return {scale * v.x, scale * v.y, scale * v.z};
}
HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// 0 for an unused lane.
HWY_INLINE Wide reciprocal(Wide value) {
    return hn::IfThenElseZero(value > hn::Zero(tag), hn::Set(tag, 1) / value);
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Wide3 gather(const LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
    const float* values = &twists[*which].values[offset];
    return {hn::Set(tag, values[0]), hn::Set(tag, values[1]), hn::Set(tag, values[2])};
}

HWY_INLINE void scatter(const Wide3& v, LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
    float* values = &twists[*which].values[offset];
    values[0] = hn::GetLane(v.x);
    values[1] = hn::GetLane(v.y);
    values[2] = hn::GetLane(v.z);
}
#else
/// Of each four lanes.
HWY_INLINE void transpose(Wide& a, Wide& b, Wide& c, Wide& d) {
    const Wide low_ac = hn::InterleaveLower(tag, a, c);
    const Wide low_bd = hn::InterleaveLower(tag, b, d);
    const Wide high_ac = hn::InterleaveUpper(tag, a, c);
    const Wide high_bd = hn::InterleaveUpper(tag, b, d);
    a = hn::InterleaveLower(tag, low_ac, low_bd);
    b = hn::InterleaveUpper(tag, low_ac, low_bd);
    c = hn::InterleaveLower(tag, high_ac, high_bd);
    d = hn::InterleaveUpper(tag, high_ac, high_bd);
}

/// Four floats of the body in a lane, then those of the body four lanes on, if the vector is that wide.
HWY_INLINE Wide load_row(const LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
    const auto low = hn::Load(hn::Full128<float>(), &twists[which[0]].values[offset]);
#if HWY_CAP_GE256
    return hn::Combine(tag, hn::Load(hn::Full128<float>(), &twists[which[4]].values[offset]), low);
#else
    return low;
#endif
}

HWY_INLINE void store_row(Wide row, LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
#if HWY_CAP_GE256
    const hn::Half<Tag> half;
    hn::Store(hn::LowerHalf(half, row), half, &twists[which[0]].values[offset]);
    hn::Store(hn::UpperHalf(half, row), half, &twists[which[4]].values[offset]);
#else
    hn::Store(row, tag, &twists[which[0]].values[offset]);
#endif
}

HWY_INLINE Wide3 gather(const LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
    Wide3 v{load_row(twists, which, offset), load_row(twists, which + 1, offset), load_row(twists, which + 2, offset)};
    Wide last = load_row(twists, which + 3, offset);
    transpose(v.x, v.y, v.z, last);
    return v;
}

HWY_INLINE void scatter(Wide3 v, LaneTwist* twists, const std::uint32_t* which, std::size_t offset) {
    Wide last = hn::Zero(tag);
    transpose(v.x, v.y, v.z, last);
    store_row(v.x, twists, which, offset);
    store_row(v.y, twists, which + 1, offset);
    store_row(v.z, twists, which + 2, offset);
    store_row(last, twists, which + 3, offset);
}
#endif

/// As many of a batch's lanes as one instruction takes, with their bodies' velocities in hand.
class Slice {
public:
    HWY_INLINE Slice(const LaneBatch& batch, std::size_t first_lane, const LaneTwist* twists)
        : batch_(batch), lane_(first_lane), linear_a_(gather(twists, bodies(0), 0)),
          angular_a_(gather(twists, bodies(0), 4)), linear_b_(gather(twists, bodies(1), 0)),
          angular_b_(gather(twists, bodies(1), 4)) {}

    HWY_INLINE void put_back(LaneTwist* twists) const {
        scatter(linear_a_, twists, bodies(0), 0);
        scatter(angular_a_, twists, bodies(0), 4);
        scatter(linear_b_, twists, bodies(1), 0);
        scatter(angular_b_, twists, bodies(1), 4);
    }

    HWY_INLINE void warm_start(LaneContacts& at) {
        const Wide normal = response(at, 0, 0);
        const Wide first = response(at, 1, 1);
        const Wide second = response(at, 2, 2);
        const Wide coupling = response(at, 1, 2);
        const Wide half = hn::Set(tag, 0.5F);
        // Scaled, since the square of a very light body's response does not fit a float.
        const Wide mean = half * (first + second);
        const Wide spread = half * (first - second) * reciprocal(mean);
        const Wide skew = coupling * reciprocal(mean);
        set(at.normal_response, normal);
        set(at.normal_mass, reciprocal(normal));
        set(at.tangent_mass, reciprocal(mean + mean * hn::Sqrt(spread * spread + skew * skew)));
        set(at.couplings[0], response(at, 1, 0));
        set(at.couplings[1], response(at, 2, 0));
        apply(at, from_axes(at, get(at.impulses)));
    }

    HWY_INLINE void extrapolate(LaneContacts& at, float carried) const {
        const Wide3 impulses = get(at.impulses) + hn::Set(tag, carried) * get(at.direction);
        set(at.direction, impulses - get(at.before));
        set(at.impulses, impulses);
        set(at.before, impulses);
    }

    /// What the normal's impulse does to the sliding is known, so the bodies are read once and changed once.
    HWY_INLINE void solve_normal_then_friction(LaneContacts& at) {
        const Wide3 speeds = along_axes(at, velocity(at));
        const Wide normal = add_normal(at, get(at.aims[0]) - speeds.x, at.impulses[0]);
        const auto [first, second] =
            add_friction(at, speeds.y + get(at.couplings[0]) * normal, speeds.z + get(at.couplings[1]) * normal);
        apply(at, from_axes(at, {normal, first, second}));
    }

    HWY_INLINE void solve_friction_then_normal(LaneContacts& at) {
        const Wide3 speeds = along_axes(at, velocity(at));
        const auto [first, second] = add_friction(at, speeds.y, speeds.z);
        const Wide speed = speeds.x + get(at.couplings[0]) * first + get(at.couplings[1]) * second;
        apply(at, from_axes(at, {add_normal(at, get(at.aims[0]) - speed, at.impulses[0]), first, second}));
    }

    /// Returns the impulse that it added.
    HWY_INLINE Wide solve_push(LaneContacts& at) {
        const Wide impulse = add_normal(at, get(at.least_motion) - dot(velocity(at), get(at.axes[0])), at.push_impulse);
        apply(at, impulse * get(at.axes[0]));
        return impulse;
    }

    HWY_INLINE void aim_push(LaneContacts& at) const {
        set(at.least_motion, get(at.least_motion) - dot(velocity(at), get(at.axes[0])));
    }

    HWY_INLINE void measure(const LaneContacts& at, const Wide3& impulses, LaneChange& change) const {
        const Wide3 speeds = get(at.normal_response) * impulses;
        const Wide largest = hn::Max(hn::Abs(speeds.x), hn::Max(hn::Abs(speeds.y), hn::Abs(speeds.z)));
        set(change.energy, get(change.energy) + dot(speeds, impulses));
        set(change.largest_speed, hn::Max(get(change.largest_speed), largest));
    }

    [[nodiscard]] HWY_INLINE Wide3 gained(const LaneContacts& at) const { return get(at.impulses) - get(at.before); }

private:
    [[nodiscard]] HWY_INLINE const std::uint32_t* bodies(std::size_t side) const {
        return &batch_.sides[side].twists[lane_];
    }
    [[nodiscard]] HWY_INLINE Wide get(const LaneFloats& from) const { return hn::Load(tag, &from[lane_]); }
    [[nodiscard]] HWY_INLINE Wide3 get(const LaneVectors& from) const {
        return {get(from[0]), get(from[1]), get(from[2])};
    }
    HWY_INLINE void set(LaneFloats& to, Wide value) const { hn::Store(value, tag, &to[lane_]); }
    HWY_INLINE void set(LaneVectors& to, const Wide3& v) const {
        set(to[0], v.x);
        set(to[1], v.y);
        set(to[2], v.z);
    }

    [[nodiscard]] HWY_INLINE Wide3 along_axes(const LaneContacts& at, const Wide3& v) const {
        return {dot(v, get(at.axes[0])), dot(v, get(at.axes[1])), dot(v, get(at.axes[2]))};
    }
    [[nodiscard]] HWY_INLINE Wide3 from_axes(const LaneContacts& at, const Wide3& v) const {
        return v.x * get(at.axes[0]) + v.y * get(at.axes[1]) + v.z * get(at.axes[2]);
    }

    /// Each of these two changes its totals, and returns what it added for the caller to apply.
    HWY_INLINE Wide add_normal(const LaneContacts& at, Wide shortfall, LaneFloats& total) const {
        const Wide impulse = hn::Max(get(at.normal_mass) * shortfall, hn::Neg(get(total)));
        set(total, get(total) + impulse);
        return impulse;
    }

    HWY_INLINE Wide2 add_friction(LaneContacts& at, Wide first_speed, Wide second_speed) const {
        const Wide2 old{get(at.impulses[1]), get(at.impulses[2])};
        const Wide first = old.x - get(at.tangent_mass) * (first_speed - get(at.aims[1]));
        const Wide second = old.y - get(at.tangent_mass) * (second_speed - get(at.aims[2]));
        const Wide limit = get(batch_.friction) * get(at.impulses[0]);
        const Wide size = hn::Sqrt(first * first + second * second);
        const Wide kept = hn::IfThenElse(size > limit, limit / size, hn::Set(tag, 1));
        set(at.impulses[1], kept * first);
        set(at.impulses[2], kept * second);
        return {kept * first - old.x, kept * second - old.y};
    }

    [[nodiscard]] HWY_INLINE Wide3 spin_from(std::size_t side, const Wide3& moment) const {
        const auto& [xx, yy, zz, xy, xz, yz] = batch_.sides[side].inverse_inertia;
        return {dot({get(xx), get(xy), get(xz)}, moment), dot({get(xy), get(yy), get(yz)}, moment),
                dot({get(xz), get(yz), get(zz)}, moment)};
    }

    /// The speed along one axis that a unit impulse along another adds.
    [[nodiscard]] HWY_INLINE Wide response(const LaneContacts& at, std::size_t along, std::size_t pushed) const {
        Wide sum = hn::Zero(tag);
        for (std::size_t side = 0; side < 2; ++side) {
            const Wide3 lever = get(at.levers[side]);
            sum = sum + get(batch_.sides[side].inverse_mass) * dot(get(at.axes[along]), get(at.axes[pushed])) +
                  dot(cross(lever, get(at.axes[along])), spin_from(side, cross(lever, get(at.axes[pushed]))));
        }
        return sum;
    }

    /// Of A's material against B's.
    [[nodiscard]] HWY_INLINE Wide3 velocity(const LaneContacts& at) const {
        return (linear_a_ - linear_b_) + (cross(angular_a_, get(at.levers[0])) - cross(angular_b_, get(at.levers[1])));
    }

    HWY_INLINE void apply(const LaneContacts& at, const Wide3& impulse) {
        linear_a_ = linear_a_ + get(batch_.sides[0].inverse_mass) * impulse;
        linear_b_ = linear_b_ - get(batch_.sides[1].inverse_mass) * impulse;
        angular_a_ = angular_a_ + spin_from(0, cross(get(at.levers[0]), impulse));
        angular_b_ = angular_b_ - spin_from(1, cross(get(at.levers[1]), impulse));
    }

    const LaneBatch& batch_;
    std::size_t lane_;
    Wide3 linear_a_, angular_a_, linear_b_, angular_b_;
};

template <LanePass Pass>
HWY_INLINE void visit_contacts(Slice& slice, LaneContacts& at, float carried, LaneChange& change) {
    if constexpr (Pass == LanePass::warm_start) {
        slice.warm_start(at);
    } else if constexpr (Pass == LanePass::forwards) {
        slice.extrapolate(at, carried);
        slice.solve_normal_then_friction(at);
    } else if constexpr (Pass == LanePass::backwards) {
        slice.solve_friction_then_normal(at);
        slice.measure(at, slice.gained(at), change);
    } else if constexpr (Pass == LanePass::aim_pushes) {
        slice.aim_push(at);
    } else {
        slice.measure(at, {slice.solve_push(at), hn::Zero(tag), hn::Zero(tag)}, change);
    }
}

template <LanePass Pass>
void visit_batches(const LaneWork& work, LaneChange& change) {
    constexpr bool reversed = Pass == LanePass::backwards;
    const std::size_t count = work.batches.size();
    for (std::size_t index = 0; index < count; ++index) {
        const LaneBatch& batch = work.batches[reversed ? count - 1 - index : index];
        LaneContacts* contacts = work.contacts + batch.first_contact;
        for (std::size_t lane = 0; lane < lane_count; lane += width) {
            Slice slice(batch, lane, work.twists);
            for (std::size_t point = 0; point < batch.contact_count; ++point)
                visit_contacts<Pass>(slice, contacts[reversed ? batch.contact_count - 1 - point : point], work.carried,
                                     change);
            if constexpr (Pass != LanePass::aim_pushes) slice.put_back(work.twists);
        }
    }
}

void run_pass(LanePass pass, const LaneWork& work, LaneChange& change) {
    switch (pass) {
    case LanePass::warm_start: return visit_batches<LanePass::warm_start>(work, change);
    case LanePass::forwards: return visit_batches<LanePass::forwards>(work, change);
    case LanePass::backwards: return visit_batches<LanePass::backwards>(work, change);
    case LanePass::aim_pushes: return visit_batches<LanePass::aim_pushes>(work, change);
    case LanePass::pushes: return visit_batches<LanePass::pushes>(work, change);
    }
}

}  // namespace
}  // namespace narrowscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace narrowscope {

std::vector<LaneKernel> lane_kernels() {
    return runnable_versions<LaneKernel>(HWY_STATIC_DISPATCH(run_pass), HWY_CHOOSE_SSSE3(run_pass),
                                         HWY_CHOOSE_AVX2(run_pass));
}

LaneKernel& chosen_lane_kernel() {
    static LaneKernel kernel = lane_kernels().back();
    return kernel;
}

}  // namespace narrowscope
#endif
