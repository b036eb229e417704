/// Judges what an engine did with one pair in one frame. docs/captures.md gives the rules.
#pragma once

#include "app/explain/audit/finding.hpp"
#include "app/formats/capture.hpp"

namespace narrowscope {

struct AuditedPair {
    const CaptureHeader& header;
    const CapturedBody& a;
    const CapturedBody& b;

    [[nodiscard]] Real size() const { return std::min(size_of(a.shape()), size_of(b.shape())); }
    /// What an engine may be off by, in metres: without the bodies' margins, and with them.
    [[nodiscard]] Real tolerance() const;
    [[nodiscard]] Real allowance() const {
        return tolerance() + *a.description->peer_margin + *b.description->peer_margin;
    }
};

/// The worst fault among the reported contacts, or that there are none. It leaves the frames unset.
/// `earlier` holds the pair's contacts in the frame before.
[[nodiscard]] std::optional<Finding> audit_contacts(const AuditedPair& pair, std::span<const CapturedContact> reported,
                                                    std::span<const CapturedContact> earlier);

/// Whether they passed through each other on the way from these earlier poses, at a steady speed and spin.
[[nodiscard]] std::optional<Finding> audit_passage(const AuditedPair& pair, const Pose& a_before, const Pose& b_before);

}  // namespace narrowscope
