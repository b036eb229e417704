/// A way of looking at a run: where in it, at what, from where, and with which overlays.
#pragma once

#include "app/document/object_id.hpp"
#include "app/draw/camera.hpp"
#include "app/draw/overlay_choice.hpp"
#include "engine/algorithms/separation.hpp"
#include "engine/soft/elements.hpp"
#include "engine/world/phase.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace narrowscope {

/// Where the user is.
struct Cursor {
    std::int64_t frame = 0;  ///< Steps done before the one being looked at.
    /// The last phase that has run. With none the frame is seen whole: its starting poses, and their collisions.
    std::optional<Phase> phase;
    /// Inside the narrowphase: how many pairs have been visited. With none, all have.
    std::optional<std::size_t> pairs;
    int iteration = 0;  ///< Of the selected pair's trace; the inspector gives it meaning.

    /// Whether that phase has produced something to show.
    [[nodiscard]] bool has_reached(Phase wanted) const { return wanted <= phase.value_or(Phase::narrowphase); }
    bool operator==(const Cursor&) const = default;
};

/// Names an element of a soft body in a way that outlasts the frame. The contact lists are rebuilt in every step, so
/// a contact is named by what touches what.
struct ElementKey {
    ElementKind kind = ElementKind::node;
    std::uint32_t index = 0;        ///< For a contact: of this body's node, face or cluster.
    std::uint32_t other_slot = 0;   ///< For a contact: the other body.
    std::uint32_t other_index = 0;  ///< For a contact: the other body's face or cluster.
    std::uint32_t repeat = 0;       ///< How many earlier contacts are between the same two.

    bool operator==(const ElementKey&) const = default;
};

/// Of bodies and queries. Two selected bodies are the selected pair.
struct Selection {
    std::vector<ObjectId> objects;      ///< In the order picked.
    std::optional<ElementKey> element;  ///< Of the one selected soft body.

    [[nodiscard]] bool empty() const { return objects.empty(); }
    [[nodiscard]] bool contains(ObjectId id) const { return std::ranges::find(objects, id) != objects.end(); }
    bool operator==(const Selection&) const = default;
};

/// Restoring a view leaves the parts that it lacks as they are.
struct View {
    std::optional<Cursor> cursor;
    std::optional<Selection> selection;
    std::optional<Camera> camera;
    std::optional<Overlays> overlays;

    bool operator==(const View&) const = default;
};

struct Bookmark {
    std::string note;
    View view;  ///< It always has a cursor.
    std::vector<UnknownKey> unknown_keys;
    std::optional<Algorithm> algorithm;  ///< Forced on the selected pair.
    bool flat = false;

    [[nodiscard]] std::int64_t frame() const { return view.cursor->frame; }
    bool operator==(const Bookmark&) const = default;
};

}  // namespace narrowscope
