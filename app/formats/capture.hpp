/// Another engine's run, as docs/captures.md describes it. Only the shapes, the bodies and a few places in the file
/// are held; a frame is read when it is wanted.
#pragma once

#include "app/document/document.hpp"
#include "app/formats/line_stream.hpp"
#include "app/formats/mesh_file.hpp"

#include <functional>
#include <set>

namespace narrowscope {

class JsonObject;
class JsonValue;
class ShapeReader;

struct CaptureHeader {
    std::string engine;
    Real time_step = 1.0 / 60;
    Vec3 gravity{0, -9.81, 0};
    Real margin = 0;  ///< For bodies that declare none.
    std::optional<Real> tolerance;
};

struct CapturedBody {
    std::shared_ptr<const BodyDescription> description;  ///< Its `peer_margin` is set.
    Pose pose;
    bool asleep = false;
    bool teleported = false;  ///< Since the frame before.

    [[nodiscard]] ObjectId id() const { return description->id; }
    [[nodiscard]] const Shape& shape() const { return description->shape.shape(); }
};

/// By our convention. A is the body with the lower id, whichever the file named first.
struct CapturedContact {
    ObjectId a;
    ObjectId b;
    Vec3 point_b{0};
    Vec3 normal{0};
    Real distance = 0;
    std::optional<Real> impulse;

    [[nodiscard]] Vec3 point_a() const { return point_b + distance * normal; }
};

struct CapturedFrame {
    std::int64_t number = 0;
    Real time = 0;
    std::vector<CapturedBody> bodies;       ///< Sorted by id.
    std::vector<CapturedContact> contacts;  ///< Sorted by pair.

    /// Null if it is not in this frame.
    [[nodiscard]] const CapturedBody* find(ObjectId id) const;
    [[nodiscard]] std::span<const CapturedContact> contacts_of(ObjectId a, ObjectId b) const;
};

/// Never changes once it is shared, so any thread may read it. Every error starts with the file's name.
class Capture {
public:
    using Shared = std::shared_ptr<const Capture>;

    /// A last line that is not whole is left for `grown`.
    [[nodiscard]] static Result<Shared> open(const std::filesystem::path& file, LoadControl* control = nullptr);
    /// Whether the file's size or time is no longer what was read.
    [[nodiscard]] bool is_stale() const;
    /// With what has been written since; or afresh, as another `run`, if the file was started again.
    [[nodiscard]] Result<Shared> grown(LoadControl* control = nullptr) const;

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const CaptureHeader& header() const { return header_; }
    [[nodiscard]] int run() const { return run_; }
    [[nodiscard]] std::int64_t frame_count() const { return frame_count_; }
    [[nodiscard]] std::size_t body_count() const { return histories_.size(); }
    [[nodiscard]] const std::string& name_of(ObjectId id) const {
        return histories_[id.value - 1].front().description->name;
    }
    [[nodiscard]] bool is_excluded(ObjectId a, ObjectId b, std::int64_t frame) const;
    [[nodiscard]] bool is_cut_off() const { return cut_line_ != 0; }
    [[nodiscard]] std::vector<std::string> warnings() const;

    /// Gives `visit` each frame from `first` on, for as long as it returns true.
    [[nodiscard]] Result<void> for_each_frame(std::int64_t first,
                                              const std::function<bool(CapturedFrame)>& visit) const;
    /// Empty if there are no frames yet.
    [[nodiscard]] Result<CapturedFrame> frame(std::int64_t number) const;
    /// The frame's bodies, at rest at their poses.
    [[nodiscard]] Document document_of(const CapturedFrame& frame) const;

private:
    struct BodyRecord {
        std::int64_t first_frame = 0;
        std::shared_ptr<const BodyDescription> description;
        bool stands = false;  ///< It is in the frames that do not list it, too.
    };
    struct Mark {
        std::int64_t frame = 0;
        LinePlace place;
    };

    // capture_index.cpp
    void read_on(LoadControl* control);
    void index_line(const std::string& line, const LineStream& lines);
    void read_header(JsonObject& object);
    void read_definition(std::size_t type, JsonObject& object);
    void define_body(JsonObject& object);
    [[nodiscard]] std::string fingerprint() const;
    // capture.cpp
    [[nodiscard]] static bool is_plainly_a_frame(std::string_view line);
    [[nodiscard]] ObjectId read_body_id(const JsonValue& value) const;
    [[nodiscard]] const BodyRecord* record_at(ObjectId id, std::int64_t frame) const;
    [[nodiscard]] CapturedFrame read_frame(JsonObject& object, std::int64_t number) const;

    std::filesystem::path file_;
    CaptureHeader header_;
    std::shared_ptr<ShapeReader> shapes_;
    std::map<std::string, ObjectId, std::less<>> ids_;
    std::vector<std::vector<BodyRecord>> histories_;  ///< By id, from 1.
    std::set<ObjectId> ever_standing_;
    std::map<std::pair<ObjectId, ObjectId>, std::map<std::int64_t, bool>> exclusions_;
    std::vector<Mark> marks_;
    std::vector<std::string> warnings_;
    std::size_t records_ = 0;
    std::int64_t frame_count_ = 0;
    LinePlace end_;  ///< Of the last whole line.
    std::uint64_t cut_line_ = 0;
    std::pair<std::uint64_t, std::filesystem::file_time_type> seen_;
    std::string fingerprint_;
    int run_ = 0;
};

/// Judges by the extension alone.
[[nodiscard]] bool is_capture_file(const std::filesystem::path& file);

}  // namespace narrowscope
