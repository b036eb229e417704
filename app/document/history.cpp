#include "app/document/history.hpp"

#include "app/document/edit_summary.hpp"

namespace narrowscope {
namespace {

/// The points, triangles and heights behind a shape. The engine's copy and its tree take about twice as much again.
std::size_t geometry_bytes(const ShapeDescription& shape) {
    constexpr std::size_t copies = 3;
    if (const MeshSource* source = shape.source()) {
        const SourceMesh& mesh = *source->mesh;
        return copies * (mesh.vertices.size() * sizeof(Vec3) + mesh.triangles.size() * sizeof(TriangleIndices));
    }
    if (const auto* field = std::get_if<HeightfieldGeometry>(&shape.geometry()))
        return copies * field->heights->size() * sizeof(Real);
    std::size_t bytes = 0;
    if (const auto* compound = std::get_if<CompoundGeometry>(&shape.geometry())) {
        for (const ChildDescription& child : *compound->children)
            bytes += copies * sizeof(ChildDescription) + geometry_bytes(child.shape);
    }
    return bytes;
}

/// A node brings about ten links, faces and tetrahedra with it.
std::size_t geometry_bytes(const SoftSource& source) {
    constexpr std::size_t bytes_per_node = 256;
    return source.node_count() * bytes_per_node;
}

std::size_t input_bytes(const Input& input) {
    if (const auto* add = std::get_if<AddBody>(&input.edit)) return sizeof(Input) + geometry_bytes(add->body.shape);
    if (const auto* change = std::get_if<ChangeBody>(&input.edit))
        return sizeof(Input) + geometry_bytes(change->body.shape);
    if (const auto* add = std::get_if<AddSoftBody>(&input.edit))
        return sizeof(Input) + geometry_bytes(add->body.source);
    if (const auto* change = std::get_if<ChangeSoftBody>(&input.edit))
        return sizeof(Input) + geometry_bytes(change->body.source);
    return sizeof(Input);
}

/// Leaves out the rigid bodies, and the geometry that `other` shares.
std::size_t bytes_besides_bodies(const Scene& scene, const Scene& other) {
    std::size_t bytes = scene.title.size() + scene.description.size() +
                        scene.excluded_pairs.size() * sizeof(ExcludedPair) +
                        (scene.robot ? scene.robot->links.size() * sizeof(RobotLink) : 0) +
                        scene.queries.size() * sizeof(QueryDescription);
    for (const UnknownKey& key : scene.unknown_keys)
        bytes += key.json.size();
    for (const SoftBodyDescription& body : scene.soft_bodies) {
        bytes += sizeof(body) + body.pins.nodes.size() * sizeof(std::uint32_t) +
                 body.anchors.size() * sizeof(AnchorDescription) + body.joints.size() * sizeof(JointDescription);
        const SoftBodyDescription* twin = other.find_soft_body(body.id);
        if (twin == nullptr || twin->source != body.source) bytes += geometry_bytes(body.source);
    }
    return bytes;
}

std::ptrdiff_t signed_index(std::size_t index) {
    return static_cast<std::ptrdiff_t>(index);
}

}  // namespace

History::Entry& History::open_entry(const Document& document, const EditPlace& place) {
    if (!open_) {
        forget_undone();
        open_ = Entry{.before = place, .inputs_kept = document.inputs.size()};
        open_verb_.clear();
        open_subjects_.clear();
    }
    return *open_;
}

/// Copies into the open entry whatever an edit at `frame` may change or drop, unless it has that already.
void History::keep_from(const Document& document, std::int64_t frame) {
    Entry& entry = *open_;
    if (frame == 0 && !entry.scene) entry.scene = document.scene;
    const auto kept_end = document.inputs.begin() + signed_index(entry.inputs_kept);
    const auto first = std::partition_point(document.inputs.begin(), kept_end,
                                            [&](const Input& input) { return input.frame < frame; });
    entry.inputs.insert(entry.inputs.begin(), first, kept_end);
    entry.inputs_kept = static_cast<std::size_t>(first - document.inputs.begin());
    entry.after.frame = frame;
}

void History::note_edits(const Document& document, const Scene& scene, std::span<const Edit> edits,
                         const EditPlace& place) {
    Entry& entry = open_entry(document, place);
    keep_from(document, place.frame);
    if (entry.label.empty()) {
        const EditSummary summary = summarise_edit(scene, edits.front());
        entry.label = summary.words();
        open_verb_ = summary.verb;
    }
    for (const Edit& edit : edits)
        if (const ObjectId subject = subject_of(edit); subject.valid()) open_subjects_.insert(subject);
}

void History::note_rewrite(const Document& document, const EditPlace& place) {
    open_entry(document, place);
    keep_from(document, 0);
}

void History::name_open_entry(std::string label) {
    if (!open_) return;
    open_->label = std::move(label);
    open_verb_.clear();
}

std::optional<std::int64_t> History::opened_at() const {
    return open_ ? std::optional(open_->before.frame) : std::nullopt;
}

void History::close(const Document& document, std::vector<ObjectId> selected) {
    if (!open_) return;
    Entry entry = *std::exchange(open_, std::nullopt);
    const std::size_t subjects = open_subjects_.size();
    if (subjects > 1 && !open_verb_.empty()) entry.label = fmt::format("{} {} objects", open_verb_, subjects);
    entry.after.selected = std::move(selected);
    shrink(entry, document);
    entries_.push_back(std::move(entry));
    ++position_;
    while (bytes_ > budget_ && entries_.size() > 1) {
        bytes_ -= entries_.front().bytes;
        entries_.pop_front();
        --position_;
        ++dropped_;
    }
}

/// Takes out of the entry's whole scene the bodies that the document has too, and counts what is left.
void History::shrink(Entry& entry, const Document& document) {
    bytes_ -= entry.bytes;
    entry.bytes = sizeof(Entry) + (entry.before.selected.size() + entry.after.selected.size()) * sizeof(ObjectId);
    for (const Input& input : entry.inputs)
        entry.bytes += input_bytes(input);
    entry.shared.clear();
    if (entry.scene) {
        const std::vector<BodyDescription>& present = document.scene.bodies;
        std::map<ObjectId, std::size_t> places;
        for (const BodyDescription& body : present)
            places.emplace(body.id, places.size());
        std::vector<BodyDescription> own;
        for (BodyDescription& body : entry.scene->bodies) {
            const auto place = places.find(body.id);
            const BodyDescription* twin = place != places.end() ? &present[place->second] : nullptr;
            if (twin == nullptr || *twin != body) {
                const bool shares_shape = twin != nullptr && twin->shape == body.shape;
                entry.bytes += sizeof(body) + (shares_shape ? 0 : geometry_bytes(body.shape));
                own.push_back(std::move(body));
                continue;
            }
            const SharedRun* last = entry.shared.empty() ? nullptr : &entry.shared.back();
            if (last == nullptr || last->own_before != own.size() || last->first + last->count != place->second)
                entry.shared.push_back({own.size(), place->second, 0});
            ++entry.shared.back().count;
        }
        entry.scene->bodies = std::move(own);
        entry.bytes += entry.shared.size() * sizeof(SharedRun) + bytes_besides_bodies(*entry.scene, document.scene);
    }
    bytes_ += entry.bytes;
}

/// Returns the first frame that differs.
std::int64_t History::exchange(Entry& entry, Document& document) {
    const auto tail = document.inputs.begin() + signed_index(entry.inputs_kept);
    std::vector<Input> taken(tail, document.inputs.end());
    document.inputs.erase(tail, document.inputs.end());
    document.inputs.insert(document.inputs.end(), entry.inputs.begin(), entry.inputs.end());
    std::int64_t first_changed = std::min(entry.before.frame, entry.after.frame);
    if (!taken.empty()) first_changed = std::min(first_changed, taken.front().frame);
    if (!entry.inputs.empty()) first_changed = std::min(first_changed, entry.inputs.front().frame);
    entry.inputs = std::move(taken);

    if (entry.scene) {
        const std::vector<BodyDescription> own = std::exchange(entry.scene->bodies, {});
        std::vector<BodyDescription>& whole = entry.scene->bodies;
        auto next_own = own.begin();
        for (const SharedRun& run : entry.shared) {
            const auto own_end = own.begin() + signed_index(run.own_before);
            whole.insert(whole.end(), std::exchange(next_own, own_end), own_end);
            const auto first = document.scene.bodies.begin() + signed_index(run.first);
            whole.insert(whole.end(), first, first + signed_index(run.count));
        }
        whole.insert(whole.end(), next_own, own.end());
        std::swap(*entry.scene, document.scene);
        first_changed = 0;
    }
    shrink(entry, document);
    return first_changed;
}

HistoryTravel History::travel(Document& document, std::size_t position) {
    assert(!open_ && position <= size() && position != position_);
    HistoryTravel done{.first_changed_frame = std::numeric_limits<std::int64_t>::max()};
    while (position_ != position) {
        const bool undoing = position < position_;
        Entry& entry = entries_[undoing ? --position_ : position_++];
        done.first_changed_frame = std::min(done.first_changed_frame, exchange(entry, document));
        done.place = undoing ? entry.before : entry.after;
    }
    return done;
}

void History::forget_undone() {
    for (; entries_.size() > position_; entries_.pop_back())
        bytes_ -= entries_.back().bytes;
    if (saved_at_ > dropped_ + position_) saved_at_.reset();
}

}  // namespace narrowscope
