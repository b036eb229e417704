/// How a soft body's contacts were found: each tree that was walked, and what became of each leaf that it reported.
#pragma once

#include "engine/soft/elements.hpp"
#include "engine/spatial/dynamic_tree_trace.hpp"

#include <optional>

namespace narrowscope {

enum class SoftSearchKind : std::uint8_t {
    node_rigid,       ///< The node tree against a rigid body's box.
    face_rigid,       ///< The face tree against a rigid body's box.
    face_node,        ///< The node tree against a face tree, the body's own in self collision.
    cones,            ///< The cone tree against itself. A pruned pair of a node with itself was too flat.
    cluster_rigid,    ///< The cluster tree against a rigid body's box.
    cluster_cluster,  ///< The cluster tree against a cluster tree, perhaps its own.
};

enum class CandidateVerdict : std::uint8_t {
    accepted,
    too_far,     ///< Its distance is over the limit.
    immovable,   ///< Neither side can move.
    attached,    ///< An anchor holds the node.
    neighbours,  ///< Parts of one body that share a node.
    covered,     ///< The nearest point is one that another contact looks after.
};

/// A leaf, or a pair of leaves, that a walk reported.
struct SoftCandidate {
    SoftElement element;
    std::optional<SoftElement> other{};  ///< Empty against a rigid body.
    CandidateVerdict verdict = CandidateVerdict::too_far;
    Real distance = infinity;  ///< Infinite where it was never measured; the points then mean nothing.
    Real limit = 0;            ///< The margins, plus how much nearer the two may come within the step.
    Vec3 point{0};             ///< The nearest points of `element` and of the other side.
    Vec3 other_point{0};
    /// Set if accepted by a pair that is solved: the entry that it became, in the lists of the search's `body`.
    std::optional<SoftElement> contact{};
    std::size_t step = 0;  ///< The step of the traversal that reported it.
};

struct SoftSearch {
    SoftSearchKind kind = SoftSearchKind::node_rigid;
    std::uint32_t body = 0;   ///< The slot of the soft body whose elements are the candidates' `element`.
    std::uint32_t other = 0;  ///< The other side's slot; the same in self collision.
    Aabb query_box{};         ///< Against a rigid body: where that may be during the step.
    TreeTrace traversal{};
    std::vector<SoftCandidate> candidates{};

    /// Files a candidate under the traversal's latest step.
    void add(SoftCandidate candidate) {
        candidate.step = traversal.steps.empty() ? 0 : traversal.steps.size() - 1;
        candidates.push_back(candidate);
    }
};

struct SoftPairTrace {
    std::vector<SoftSearch> searches;  ///< In the order in which they ran.
};

/// Starts the record of a search. Null without a trace; valid until the next one starts.
[[nodiscard]] inline SoftSearch* start_search(SoftPairTrace* trace, SoftSearchKind kind, std::uint32_t body,
                                              std::uint32_t other, const Aabb& query_box = {}) {
    if (!trace) return nullptr;
    trace->searches.push_back({kind, body, other, query_box});
    return &trace->searches.back();
}

/// Appends the contact if its candidate was accepted, and records the candidate if there is a search.
template <typename SoftContact>
void file_candidate(const SoftCandidate& candidate, const SoftContact& contact, ElementKind kind,
                    std::vector<SoftContact>& contacts, SoftSearch* search) {
    const bool accepted = candidate.verdict == CandidateVerdict::accepted;
    if (search) {
        SoftCandidate listed = candidate;
        if (accepted) listed.contact = {kind, static_cast<std::uint32_t>(contacts.size())};
        search->add(listed);
    }
    if (accepted) contacts.push_back(contact);
}

[[nodiscard]] inline TreeTrace* traversal_of(SoftSearch* search) {
    return search ? &search->traversal : nullptr;
}

}  // namespace narrowscope
