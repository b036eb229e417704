#include "app/explain/audit/audit.hpp"

#include "app/explain/audit/pair_audit.hpp"
#include "app/explain/wording.hpp"

#include <chrono>
#include <numeric>

namespace narrowscope {
namespace {

void keep_worst_findings(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, std::ranges::greater{}, &Finding::severity);
    findings.resize(std::min(findings.size(), Audit::most_kept));
}

/// Null if it is new, or was put where it is.
const CapturedBody* earlier_self(const CapturedFrame& last, const CapturedBody& body) {
    const CapturedBody* before = body.teleported ? nullptr : last.find(body.id());
    return before != nullptr && before->description == body.description ? before : nullptr;
}

/// The pairs with contacts, and those whose boxes meet on the way from the last frame. A is the lower id.
std::set<std::pair<ObjectId, ObjectId>> pairs_worth_auditing(const CapturedFrame& last, const CapturedFrame& frame) {
    std::vector<Aabb> boxes;
    for (const CapturedBody& body : frame.bodies) {
        const CapturedBody* before = earlier_self(last, body);
        const bool moved = before != nullptr && before->pose != body.pose;
        boxes.push_back(
            merged(bounds_of(body.shape(), body.pose), moved ? bounds_of(body.shape(), before->pose) : Aabb{}));
    }
    std::set<std::pair<ObjectId, ObjectId>> pairs;
    const DynamicTree tree(boxes);
    tree.query_pairs(tree, [&](std::uint32_t first, std::uint32_t second) {
        pairs.emplace(frame.bodies[std::min(first, second)].id(), frame.bodies[std::max(first, second)].id());
    });
    for (const CapturedContact& contact : frame.contacts)
        pairs.emplace(contact.a, contact.b);
    return pairs;
}

/// How the engine should treat the pair, by what the capture declares.
Response expected_response(const CapturedBody& a, const CapturedBody& b, bool excluded) {
    const auto is_active = [](const CapturedBody& body) {
        return body.description->motion != Motion::fixed && !body.asleep;
    };
    const BodyDescription& first = *a.description;
    const BodyDescription& second = *b.description;
    if ((!is_active(a) && !is_active(b)) || (first.motion != Motion::dynamic && second.motion != Motion::dynamic))
        return Response::none;
    return PairAdmission{
        .a = first.filter.resolved(first.motion), .b = second.filter.resolved(second.motion), .excluded = excluded}
        .filter_response();
}

}  // namespace

Result<void> Audit::advance(const Capture& capture, Real seconds, const LoadControl* control) {
    const auto start = std::chrono::steady_clock::now();
    return capture.for_each_frame(frames_done_, [&](CapturedFrame frame) {
        examine(capture, frame);
        count_contacts(frame);
        last_ = std::move(frame);
        ++frames_done_;
        const std::chrono::duration<Real> spent = std::chrono::steady_clock::now() - start;
        return spent.count() < seconds && (control == nullptr || !control->cancelled);
    });
}

void Audit::examine(const Capture& capture, const CapturedFrame& frame) {
    for (const auto& [a, b] : pairs_worth_auditing(last_, frame)) {
        const AuditedPair pair{capture.header(), *frame.find(a), *frame.find(b)};
        if (!std::isfinite(pair.size())) continue;
        const std::span reported = frame.contacts_of(a, b);
        const Response expected = expected_response(pair.a, pair.b, capture.is_excluded(a, b, frame.number));
        if (!reported.empty() || expected != Response::none)
            if (std::optional<Finding> found = audit_contacts(pair, reported, last_.contacts_of(a, b)))
                note(std::move(*found), frame.number);
        const CapturedBody* a_before = earlier_self(last_, pair.a);
        const CapturedBody* b_before = earlier_self(last_, pair.b);
        if (expected == Response::block && a_before != nullptr && b_before != nullptr)
            if (std::optional<Finding> found = audit_passage(pair, a_before->pose, b_before->pose))
                note(std::move(*found), frame.number);
    }
    std::erase_if(ongoing_, [&](const auto& entry) {
        if (entry.second.last_frame < frame.number) ended_.push_back(entry.second);
        return entry.second.last_frame < frame.number;
    });
    if (ended_.size() > 2 * most_kept) keep_worst_findings(ended_);
}

void Audit::note(Finding finding, std::int64_t frame) {
    finding.frame = finding.first_frame = frame;
    const auto [entry, is_new] = ongoing_.try_emplace({finding.a, finding.b, finding.kind}, finding);
    totals_[static_cast<std::size_t>(finding.kind)] += is_new ? 1 : 0;
    finding.first_frame = entry->second.first_frame;
    if (finding.severity > entry->second.severity) entry->second = std::move(finding);
    entry->second.last_frame = frame;
}

void Audit::count_contacts(const CapturedFrame& frame) {
    constexpr std::int64_t most_columns = 2048;
    contacts_checked_ += frame.contacts.size();
    if (frame.number / stride_ == most_columns) {
        for (std::size_t column = 0; column < most_columns / 2; ++column)
            contact_counts_[column] = std::max(contact_counts_[2 * column], contact_counts_[2 * column + 1]);
        contact_counts_.resize(most_columns / 2);
        stride_ *= 2;
    }
    contact_counts_.resize(static_cast<std::size_t>(frame.number / stride_) + 1);
    contact_counts_.back() = std::max(contact_counts_.back(), frame.contacts.size());
}

std::vector<Finding> Audit::findings() const {
    std::vector<Finding> all = ended_;
    for (const auto& entry : ongoing_)
        all.push_back(entry.second);
    keep_worst_findings(all);
    return all;
}

std::size_t Audit::total() const {
    return std::accumulate(totals_.begin(), totals_.end(), std::size_t{0});
}

std::string Audit::summary() const {
    std::string kinds;
    for (std::size_t kind = 0; kind < totals_.size(); ++kind)
        if (totals_[kind] > 0)
            kinds += fmt::format("{} {} {}", kinds.empty() ? ":" : ",", totals_[kind], finding_kind_names[kind]);
    return fmt::format("{} in {}{}.{}", total() == 0 ? "No findings" : counted(total(), "finding"),
                       counted(static_cast<std::size_t>(frames_done_), "frame"), kinds,
                       total() > most_kept ? fmt::format(" The worst {} are listed.", most_kept) : "");
}

}  // namespace narrowscope
