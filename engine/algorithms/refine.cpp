#include "engine/algorithms/refine.hpp"

namespace narrowscope {
namespace {

bool is_round(const Shape& shape) {
    return std::holds_alternative<Cylinder>(shape) || std::holds_alternative<Cone>(shape);
}

/// The plane with the widest gap between two angles, if the gap rises and then falls between them.
template <typename PlaneAt>
SupportPlane golden_section(Real low, Real high, int rounds, PlaneAt plane_at) {
    constexpr Real kept = std::numbers::phi - 1;
    SupportPlane left = plane_at(high - kept * (high - low));
    SupportPlane right = plane_at(low + kept * (high - low));
    for (int round = 0; round < rounds; ++round) {
        if (left.gap >= right.gap) {
            high = low + kept * (high - low);
            right = left;
            left = plane_at(high - kept * (high - low));
        } else {
            low = high - kept * (high - low);
            left = right;
            right = plane_at(low + kept * (high - low));
        }
    }
    return left.gap >= right.gap ? left : right;
}

/// The band of normals at about one latitude, with longitude 0 at the normal that it was made from.
class Ring {
public:
    Ring(const ConvexPair& pair, const Vec3& pole, const Vec3& through, int& planes_tried)
        : pair_(pair), pole_(pole), east_(unit_or(cross(pole, through), perpendicular(pole))), out_(cross(east_, pole)),
          latitude_sine_(dot(through, pole)), latitude_cosine_(dot(through, out_)), planes_tried_(planes_tried) {}

    [[nodiscard]] SupportPlane best_on_meridian(Real longitude) const {
        constexpr int rounds = 44;
        const Real half_width = std::min(0.15, 0.9 * latitude_cosine_);
        const Vec3 outwards = std::cos(longitude) * out_ + std::sin(longitude) * east_;
        const Vec3 middle = latitude_cosine_ * outwards + latitude_sine_ * pole_;
        const Vec3 north = latitude_cosine_ * pole_ - latitude_sine_ * outwards;
        planes_tried_ += rounds + 2;
        return golden_section(-half_width, half_width, rounds,
                              [&](Real offset) { return pair_.plane_along(normalize(middle + offset * north)); });
    }

    /// Samples the ring, then closes in on each sample that beats both of its neighbours, and on the start.
    [[nodiscard]] SupportPlane best() const {
        constexpr int samples = 24;
        constexpr int rounds = 40;
        constexpr int most_peaks = 3;
        constexpr Real spacing = 2 * pi / samples;
        std::array<SupportPlane, samples> sampled;
        for (int i = 0; i < samples; ++i)
            sampled[i] = best_on_meridian(i * spacing);
        std::vector<int> peaks;
        for (int i = 1; i < samples; ++i) {
            if (sampled[i].gap >= sampled[i - 1].gap && sampled[i].gap >= sampled[(i + 1) % samples].gap)
                peaks.push_back(i);
        }
        std::stable_sort(peaks.begin(), peaks.end(), [&](int a, int b) { return sampled[a].gap > sampled[b].gap; });
        peaks.resize(std::min<std::size_t>(peaks.size(), most_peaks - 1));
        peaks.push_back(0);

        SupportPlane found;
        for (const int peak : peaks) {
            keep_better(found, sampled[peak]);
            keep_better(found, golden_section((peak - 1) * spacing, (peak + 1) * spacing, rounds,
                                              [&](Real longitude) { return best_on_meridian(longitude); }));
        }
        return found;
    }

private:
    const ConvexPair& pair_;
    Vec3 pole_;
    Vec3 east_;
    Vec3 out_;
    Real latitude_sine_;
    Real latitude_cosine_;
    int& planes_tried_;
};

}  // namespace

bool has_curved_core(const ConvexPair& pair) {
    return is_round(*pair.a) || is_round(*pair.b);
}

SupportPlane refine_plane(const ConvexPair& pair, SupportPlane best, std::span<const Vec3> normals,
                          RefineTrace* trace) {
    FixedVector<Vec3, 2> poles;
    if (is_round(*pair.a)) poles.push_back(y_axis);
    if (is_round(*pair.b)) poles.push_back(pair.b_in_a.basis[1]);
    if (trace != nullptr) trace->start = best;

    const auto consider = [&](const SupportPlane& plane) {
        if (trace != nullptr && plane.gap > best.gap) trace->improvements.push_back(plane);
        keep_better(best, plane);
    };
    int planes_tried = 0;
    for (const Vec3& pole : poles) {
        // The caps' own normals lie on no ring.
        for (const Vec3& cap : {pole, -pole})
            consider(pair.plane_along(cap));
        planes_tried += 2;
        for (const Vec3& normal : normals)
            consider(Ring(pair, pole, normal, planes_tried).best());
    }
    if (trace != nullptr) trace->planes_tried = planes_tried;
    return best;
}

}  // namespace narrowscope
