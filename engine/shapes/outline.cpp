#include "engine/shapes/outline.hpp"

#include "engine/core/tolerances.hpp"

namespace narrowscope {
namespace {

/// Drops the corners that only rounding keeps off the line through their neighbours.
void drop_straight_corners(std::vector<Vec3>& loop) {
    for (std::size_t i = 0; i < loop.size() && loop.size() > 3;) {
        const Vec3 in = loop[i] - loop[(i + loop.size() - 1) % loop.size()];
        const Vec3 out = loop[(i + 1) % loop.size()] - loop[i];
        if (length(cross(in, out)) <= 100 * tolerance::rounding * length_squared(in + out)) {
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
}

}  // namespace

std::vector<Vec3> convex_outline(std::span<const Vec3> points, const Vec3& normal) {
    const Vec3 right = perpendicular(normal);
    const Vec3 up = cross(normal, right);
    struct Projected {
        Vec2 at;
        Vec3 point;
    };
    std::vector<Projected> sorted;
    for (const Vec3& point : points)
        sorted.push_back({{dot(point - points[0], right), dot(point - points[0], up)}, point});
    std::stable_sort(sorted.begin(), sorted.end(), [](const Projected& a, const Projected& b) {
        return std::pair(a.at.x, a.at.y) < std::pair(b.at.x, b.at.y);
    });

    const auto turns_left = [](const Vec2& a, const Vec2& b, const Vec2& c) {
        return (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x);
    };
    std::vector<Vec3> loop;
    for (int half = 0; half < 2; ++half) {
        std::vector<Projected> chain;
        for (const Projected& next : sorted) {
            while (chain.size() >= 2 && !turns_left(chain[chain.size() - 2].at, chain.back().at, next.at))
                chain.pop_back();
            chain.push_back(next);
        }
        for (std::size_t i = 0; i + 1 < chain.size(); ++i)
            loop.push_back(chain[i].point);
        std::reverse(sorted.begin(), sorted.end());
    }
    drop_straight_corners(loop);
    return loop;
}

}  // namespace narrowscope
