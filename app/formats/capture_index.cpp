/// The first pass over a capture: it reads the definitions, and only counts most frames.
#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "app/formats/body_json.hpp"
#include "app/formats/capture.hpp"
#include "app/formats/capture_lines.hpp"
#include "app/formats/mesh_readers.hpp"

namespace narrowscope {
namespace {

constexpr int capture_format_version = 1;
/// Frames this near the start are checked at once, so that a writer's mistake is an error on opening.
constexpr std::uint64_t checked_bytes = 2U << 20U;
constexpr std::uint64_t bytes_between_marks = 64U << 10U;

std::pair<std::uint64_t, std::filesystem::file_time_type> size_and_time_of(const std::filesystem::path& file) {
    std::error_code error;
    return {std::filesystem::file_size(file, error), std::filesystem::last_write_time(file, error)};
}

}  // namespace

Result<Capture::Shared> Capture::open(const std::filesystem::path& file, LoadControl* control) {
    Capture unread;
    unread.file_ = file;
    unread.shapes_ = std::make_shared<ShapeReader>(file.parent_path());
    return unread.grown(control);
}

bool Capture::is_stale() const {
    const auto now = size_and_time_of(file_);
    // A file that is gone or empty is about to be written again.
    return now != seen_ && now.first != 0 && now.first != static_cast<std::uintmax_t>(-1);
}

/// The last bytes that were read. If they are still there, the file has only grown.
std::string Capture::fingerprint() const {
    std::string bytes(std::min<std::uint64_t>(end_.offset, 4096), '\0');
    std::ifstream stream(file_, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(end_.offset - bytes.size())).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

Result<Capture::Shared> Capture::grown(LoadControl* control) const {
    const auto next = std::make_shared<Capture>();
    if (fingerprint() == fingerprint_) {
        *next = *this;
        next->shapes_ = std::make_shared<ShapeReader>(*shapes_);
    } else {
        next->file_ = file_;
        next->shapes_ = std::make_shared<ShapeReader>(file_.parent_path());
        next->run_ = run_ + 1;
    }
    try {
        next->read_on(control);
        return next;
    } catch (const InputError& error) {
        return failure("{}: {}", file_.string(), error.what());
    }
}

void Capture::read_on(LoadControl* control) {
    seen_ = size_and_time_of(file_);
    cut_line_ = 0;
    LineStream lines(file_, end_);
    for (std::string line; lines.next(line); end_ = lines.end()) {
        report_progress(control, lines.start().offset, lines.size());
        if (lines.at_end() && !header_.engine.empty() && !Json::accept(line, true)) {
            cut_line_ = lines.start().line;
            break;
        }
        index_line(line, lines);
    }
    if (header_.engine.empty()) reject("the file is empty");
    fingerprint_ = fingerprint();
}

void Capture::index_line(const std::string& line, const LineStream& lines) {
    bool is_frame = true;
    if (header_.engine.empty() || lines.start().offset < checked_bytes || !is_plainly_a_frame(line)) {
        const std::vector<std::string> found = read_capture_line(line, lines.start().line, [&](JsonObject& object) {
            const std::optional<CaptureLine> type =
                header_.engine.empty() ? std::nullopt : std::optional(type_of_line(object));
            is_frame = type == CaptureLine::frame;
            if (!type) return read_header(object);
            if (!is_frame) return read_definition(static_cast<std::size_t>(*type), object);
            (void)read_frame(object, frame_count_);
        });
        // A writer's extra key comes again on every line.
        for (const std::string& warning : found) {
            const std::string_view cause = std::string_view(warning).substr(warning.rfind(": ") + 1);
            const auto repeats = [&](const std::string& earlier) { return earlier.ends_with(cause); };
            if (warnings_.size() < 20 && std::ranges::none_of(warnings_, repeats))
                warnings_.push_back(fmt::format("{}: line {}: {}", file_.string(), lines.start().line, warning));
        }
    }
    if (!is_frame) return;
    if (marks_.empty() || lines.start().offset - marks_.back().place.offset >= bytes_between_marks)
        marks_.push_back({frame_count_, lines.start()});
    ++frame_count_;
}

void Capture::read_header(JsonObject& object) {
    const std::optional<JsonValue> format = object.find("format");
    if (!format || !same_word(format->as<std::string>(), "narrowscope-capture"))
        reject(R"(not a capture: its first line needs "format": "narrowscope-capture")");
    const JsonValue version = object.require("version");
    if (version.integer(1, std::numeric_limits<int>::max()) > capture_format_version)
        version.fail(fmt::format("this Narrowscope reads captures up to version {}; it needs a newer one",
                                 capture_format_version));
    object.read("engine", header_.engine);
    if (header_.engine.empty()) header_.engine = "The captured engine";
    object.read("time_step", header_.time_step);
    object.read("gravity", header_.gravity);
    object.read("margin", header_.margin);
    if (const auto tolerance = object.find("tolerance")) header_.tolerance = tolerance->as<Real>();
    RangeCheck check;
    check.between("time_step", header_.time_step, 1e-6, 1).vector("gravity", header_.gravity);
    object.check(
        check.not_negative("margin", header_.margin).not_negative("tolerance", header_.tolerance.value_or(0)).result());
}

void Capture::read_definition(std::size_t type, JsonObject& object) {
    if (++records_ > limits::capture_records)
        reject("it passes the limit of {} records that are not frames", limits::capture_records);
    switch (static_cast<CaptureLine>(type)) {
    case CaptureLine::shape:
        return shapes_->define(object.require("name").as<std::string>(), shapes_->read(object.require("shape")));
    case CaptureLine::body: return define_body(object);
    case CaptureLine::note: return object.value().notes().warn(object.require("text").as<std::string>());
    case CaptureLine::remove: {
        std::vector<BodyRecord>& history = histories_[read_body_id(object.require("body")).value - 1];
        return history.push_back({frame_count_, history.back().description, false});
    }
    default: {
        const std::pair<ObjectId, ObjectId> pair =
            std::minmax(read_body_id(object.require("a")), read_body_id(object.require("b")));
        if (pair.first == pair.second) reject("an excluded pair needs two different bodies");
        object.read("excluded", exclusions_[pair][frame_count_] = true);
    }
    }
}

void Capture::define_body(JsonObject& object) {
    static const std::vector<std::string> names = Scene{}.channel_names();
    static const std::vector<std::string_view> channels(names.begin(), names.end());
    BodyDescription body = read_body_keys(object, channels, *shapes_);
    if (body.name.empty()) object.value().fail("\"name\" is missing");
    body.peer_margin = body.peer_margin.value_or(header_.margin);
    object.read("margin", *body.peer_margin);
    object.check(RangeCheck().not_negative("margin", *body.peer_margin).result());
    body.id = ids_.try_emplace(body.name, ObjectId{static_cast<std::uint32_t>(ids_.size() + 1)}).first->second;
    const bool stands = object.find("position").has_value() || body.motion == Motion::fixed;
    if (stands) ever_standing_.insert(body.id);
    histories_.resize(ids_.size());
    histories_[body.id.value - 1].push_back({frame_count_, std::make_shared<const BodyDescription>(body), stands});
}

std::vector<std::string> Capture::warnings() const {
    std::vector<std::string> all = warnings_;
    if (is_cut_off())
        all.push_back(fmt::format("{}: line {} is cut off, so the capture ends with the last whole frame",
                                  file_.string(), cut_line_));
    return all;
}

}  // namespace narrowscope
