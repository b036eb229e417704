/// What the user has picked, by document ids, so that it survives a seek.
#pragma once

#include "app/document/scene.hpp"
#include "app/playback/element_key.hpp"

#include <algorithm>
#include <vector>

namespace narrowscope {

struct ObjectPair {
    ObjectId a;
    ObjectId b;

    bool operator==(const ObjectPair&) const = default;
};

struct QueryAndBody {
    ObjectId query;
    ObjectId body;

    bool operator==(const QueryAndBody&) const = default;
};

/// What the mouse is over, in any panel: nothing, the object `a`, or the pair of `a` and `b`.
struct Hover {
    ObjectId a;
    ObjectId b;
    std::optional<SoftElement> element;  ///< Of `a`.

    [[nodiscard]] bool contains(ObjectId id) const { return id.valid() && (id == a || id == b); }
    [[nodiscard]] bool is_pair(ObjectId first, ObjectId second) const { return contains(first) && contains(second); }
    bool operator==(const Hover&) const = default;
};

}  // namespace narrowscope
