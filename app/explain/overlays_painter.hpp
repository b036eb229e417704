/// What the files that draw the scene and its overlays share.
#pragma once

#include "app/explain/overlays.hpp"

namespace narrowscope {

struct OverlayPainter {
    DrawList& list;
    const Session& session;
    const World& world;
    Overlays overlays;  ///< In effect.
    Hover hover;
    std::optional<ObjectPair> inspected;
    Aabb scene_box;  ///< Around all bounded bodies, with room to spare. Unbounded boxes are cut to it.
    /// Quicker to search than the selection itself, which may hold every body.
    std::set<ObjectId> selected{session.selection().objects.begin(), session.selection().objects.end()};

    [[nodiscard]] ObjectId object(BodyId body) const { return session.live().object_of(body); }
    [[nodiscard]] bool is_inspected(const Pair& pair) const {
        return inspected && inspected == ObjectPair{object(pair.a), object(pair.b)};
    }
    [[nodiscard]] bool hides(BodyId body) const {
        return !session.hidden().empty() && session.hidden().contains(object(body));
    }
    /// Whether the overlays apply to it.
    [[nodiscard]] bool covers(BodyId body) const {
        return !hides(body) && (!overlays.selection_only || selected.contains(object(body)));
    }
    [[nodiscard]] bool covers(const Pair& pair) const {
        return overlays.selection_only && inspected ? is_inspected(pair) : covers(pair.a) || covers(pair.b);
    }
    /// The soft bodies that the overlays apply to.
    [[nodiscard]] std::vector<const SoftBody*> soft_bodies() const {
        std::vector<const SoftBody*> covered;
        if (session.scene().soft_bodies.empty()) return covered;
        for (const BodyId id : world.bodies())
            if (world.soft(id) && covers(id)) covered.push_back(world.soft(id));
        return covered;
    }
};

/// Lets an overlay draw only so many things, and says so if there were more.
class OverlayQuota {
public:
    explicit OverlayQuota(std::size_t limit) : limit_(limit) {}

    [[nodiscard]] bool take() { return ++wanted_ <= limit_; }
    [[nodiscard]] bool spent() const { return wanted_ >= limit_; }
    [[nodiscard]] std::size_t wanted() const { return wanted_; }
    /// For a loop that knows the total, and so stops asking once it is spent.
    void want_in_all(std::size_t total) { wanted_ = total; }
    void report(DrawList& list, std::string_view what) const {
        list.add_cut_short(what, std::min(wanted_, limit_), wanted_);
    }

private:
    std::size_t limit_;
    std::size_t wanted_ = 0;
};

/// `body` is null for a soft one.
[[nodiscard]] Colour body_colour(const Session& session, ObjectId id, const RigidBody* body);
void paint_bodies(OverlayPainter& painter);
/// Its faces, its render mesh or its strand, unless an overlay takes their place.
void paint_soft_surface(OverlayPainter& painter, BodyId id, Colour colour);
void paint_soft_elements(OverlayPainter& painter);
void paint_soft_contacts(OverlayPainter& painter);
/// The selected and the hovered element, and any at which a body diverged.
void paint_chosen_elements(OverlayPainter& painter);
void paint_queries(OverlayPainter& painter);
/// The part of a query that is worth looking at. The scene must have it.
[[nodiscard]] Aabb query_framing_bounds(const Session& session, ObjectId id);
void paint_trees_and_bounds(OverlayPainter& painter);
void paint_pairs_and_contacts(OverlayPainter& painter);
/// Those that a capture's engine reported.
void paint_captured_contacts(OverlayPainter& painter);

}  // namespace narrowscope
