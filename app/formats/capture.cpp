/// A capture's frames.
#include "app/formats/capture.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "app/formats/capture_lines.hpp"
#include "app/formats/files.hpp"
#include "app/formats/shape_json.hpp"

namespace narrowscope {
namespace {

std::pair<ObjectId, ObjectId> bodies_of(const CapturedContact& contact) {
    return {contact.a, contact.b};
}

CapturedContact read_captured_contact(JsonObject& object, ObjectId a, ObjectId b) {
    CapturedContact contact{a, b, object.require("point_b").as<Vec3>(), object.require("normal").as<Vec3>(),
                            object.require("distance").as<Real>()};
    if (const auto impulse = object.find("impulse")) contact.impulse = impulse->as<Real>();
    RangeCheck check;
    check.vector("point_b", contact.point_b).vector("normal", contact.normal);
    object.check(check.between("distance", contact.distance, -limits::largest, limits::largest).result());
    if (a == b) object.value().fail("a contact needs two different bodies");
    // A normal of zero stays so: it is the engine's fault, and the audit's to report.
    contact.normal = unit_or(contact.normal, Vec3{0});
    if (a < b) return contact;
    return {b, a, contact.point_a(), -contact.normal, contact.distance, contact.impulse};
}

}  // namespace

const CapturedBody* CapturedFrame::find(ObjectId id) const {
    const auto found = std::ranges::lower_bound(bodies, id, {}, &CapturedBody::id);
    return found != bodies.end() && found->id() == id ? &*found : nullptr;
}

std::span<const CapturedContact> CapturedFrame::contacts_of(ObjectId a, ObjectId b) const {
    const std::pair both{std::min(a, b), std::max(a, b)};
    return {std::ranges::lower_bound(contacts, both, {}, bodies_of),
            std::ranges::upper_bound(contacts, both, {}, bodies_of)};
}

bool is_capture_file(const std::filesystem::path& file) {
    return extension_of(file) == ".jsonl" || extension_of(file) == ".ndjson";
}

/// Parsing is what takes the time, and this key and value belong to no other record. A name cannot hold a bare quote.
bool Capture::is_plainly_a_frame(std::string_view line) {
    const auto has_key = [&](std::string_view key) {
        const std::size_t at = line.find(key);
        return at != std::string_view::npos && line[at - 1] != '\\';
    };
    return line.starts_with('{') && (has_key(R"("type":"frame")") || has_key(R"("type": "frame")"));
}

ObjectId Capture::read_body_id(const JsonValue& value) const {
    const auto found = ids_.find(value.as<std::string>());
    if (found == ids_.end()) value.fail(in_quotes(value.as<std::string>()) + " is not the name of an earlier body");
    return found->second;
}

const Capture::BodyRecord* Capture::record_at(ObjectId id, std::int64_t frame) const {
    const std::vector<BodyRecord>& history = histories_[id.value - 1];
    const auto later = std::ranges::upper_bound(history, frame, {}, &BodyRecord::first_frame);
    return later == history.begin() ? nullptr : &*std::prev(later);
}

bool Capture::is_excluded(ObjectId a, ObjectId b, std::int64_t frame) const {
    const auto changes = exclusions_.find({std::min(a, b), std::max(a, b)});
    if (changes == exclusions_.end()) return false;
    const auto later = changes->second.upper_bound(frame);
    return later != changes->second.begin() && std::prev(later)->second;
}

CapturedFrame Capture::read_frame(JsonObject& object, std::int64_t number) const {
    CapturedFrame frame{number, static_cast<Real>(number) * header_.time_step};
    object.read("time", frame.time);
    std::map<ObjectId, CapturedBody> bodies;
    const std::optional<JsonValue> poses = object.find("poses");
    for (std::size_t index = 0; poses && index < poses->list_size(limits::objects); ++index) {
        JsonObject entry((*poses)[index]);
        const JsonValue name = entry.require("body");
        const BodyRecord* record = record_at(read_body_id(name), number);
        if (record == nullptr) name.fail("that body is defined only after this frame");
        CapturedBody body{record->description, read_placement(entry).pose()};
        entry.read("asleep", body.asleep);
        entry.read("teleported", body.teleported);
        entry.finish();
        if (!bodies.emplace(body.id(), body).second) name.fail("that body has a pose already");
    }
    for (const ObjectId id : ever_standing_)
        if (const BodyRecord* record = record_at(id, number); record != nullptr && record->stands)
            bodies.try_emplace(id, CapturedBody{record->description, record->description->placement.pose()});
    if (bodies.size() > limits::objects) reject("the frame passes the limit of {} bodies", limits::objects);
    for (auto& entry : bodies)
        frame.bodies.push_back(std::move(entry.second));

    const auto present = [&](const JsonValue& name) {
        const ObjectId id = read_body_id(name);
        if (frame.find(id) == nullptr) name.fail(in_quotes(name_of(id)) + " has no pose in this frame");
        return id;
    };
    if (const std::optional<JsonValue> contacts = object.find("contacts")) {
        frame.contacts = contacts->read_list(limits::capture_contacts, [&](const JsonValue& value) {
            JsonObject entry(value);
            const ObjectId a = present(entry.require("a"));
            const CapturedContact contact = read_captured_contact(entry, a, present(entry.require("b")));
            entry.finish();
            return contact;
        });
    }
    std::ranges::stable_sort(frame.contacts, {}, bodies_of);
    return frame;
}

Result<void> Capture::for_each_frame(std::int64_t first, const std::function<bool(CapturedFrame)>& visit) const {
    if (first >= frame_count_) return {};
    const Mark& mark = *std::prev(std::ranges::upper_bound(marks_, first, {}, &Mark::frame));
    try {
        LineStream lines(file_, mark.place);
        std::string line;
        for (std::int64_t number = mark.frame; number < frame_count_;) {
            if (!lines.next(line)) reject("the file has become shorter since it was opened");
            std::optional<CapturedFrame> frame;
            bool is_frame = true;
            if (number >= first || !is_plainly_a_frame(line)) {
                read_capture_line(line, lines.start().line, [&](JsonObject& object) {
                    is_frame = type_of_line(object) == CaptureLine::frame;
                    if (is_frame && number >= first) frame = read_frame(object, number);
                });
            }
            number += is_frame ? 1 : 0;
            if (frame && !visit(std::move(*frame))) break;
        }
        return {};
    } catch (const InputError& error) {
        return failure("{}: {}", file_.string(), error.what());
    }
}

Result<CapturedFrame> Capture::frame(std::int64_t number) const {
    CapturedFrame found;
    const auto keep = [&](CapturedFrame frame) {
        found = std::move(frame);
        return false;
    };
    return for_each_frame(number, keep).map([&] { return std::move(found); });
}

Document Capture::document_of(const CapturedFrame& frame) const {
    Document document{.last_id = static_cast<std::uint32_t>(histories_.size())};
    Scene& scene = document.scene;
    scene.title = file_.stem().string();
    scene.description = fmt::format("Frame {} of a run of {}.", frame.number, header_.engine);
    scene.settings.gravity = header_.gravity;
    scene.settings.time_step = header_.time_step;
    for (const CapturedBody& body : frame.bodies)
        scene.bodies.emplace_back(*body.description).placement = {body.pose.position, body.pose.rotation};
    for (const auto& entry : exclusions_)
        if (const auto [a, b] = entry.first; frame.find(a) && frame.find(b) && is_excluded(a, b, frame.number))
            scene.excluded_pairs.push_back({a, b});
    return document;
}

}  // namespace narrowscope
