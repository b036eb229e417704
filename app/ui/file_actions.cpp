#include "app/ui/file_actions.hpp"

#include "app/explain/overlays.hpp"
#include "app/formats/pair_line.hpp"
#include "app/formats/preferences.hpp"
#include "app/formats/snapshot_file.hpp"
#include "app/lessons/lesson_file.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

Document floor_only_document() {
    Document document;
    document.scene.bodies.push_back(describe_body("floor", ShapeDescription::build(Plane{}).value()));
    document.scene.bodies.back().id = document.new_id();
    return document;
}

std::function<void(Ui&)> showing_error(const std::string& message) {
    return [message](Ui& ui) { ui.error = message; };
}

template <typename T>
bool is_ready(const std::future<T>& future) {
    return !future.valid() || future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void show_warnings(Ui& ui, const std::vector<std::string>& warnings) {
    if (warnings.empty()) return;
    const std::size_t more = warnings.size() - 1;
    ui.notice = warnings[0] + (more > 0 ? fmt::format(" (and {} more warnings)", more) : "");
}

/// A soft body rests on a surface, and is measured, as the box around it.
Shape box_around(const SoftSource& source) {
    return Box{source.bounds().half_extents()};
}

void rest_on(SoftBodyDescription& body, const SurfacePoint& surface) {
    const Aabb bounds = body.source.bounds();
    const Real drop = 0.25 * largest_component(bounds.half_extents());
    body.placement.position =
        resting_position(box_around(body.source), surface) - bounds.centre() + drop * surface.normal;
}

Shape outline_of(const Scene& scene, ObjectId id) {
    const BodyDescription* rigid = scene.find_body(id);
    return rigid != nullptr ? rigid->shape.shape() : box_around(scene.find_soft_body(id)->source);
}

void rescale(Ui& ui, ObjectId id, Real factor, const SurfacePoint& surface) {
    if (const BodyDescription* rigid = ui.session.scene().find_body(id)) {
        BodyDescription body = *rigid;
        body.shape = scaled(body.shape, factor).value_or(body.shape);
        body.placement.position = resting_position(body.shape.shape(), surface);
        submit(ui, ChangeBody{body});
    } else {
        SoftBodyDescription body = *ui.session.scene().find_soft_body(id);
        body.source = scaled(body.source, factor).value_or(body.source);
        rest_on(body, surface);
        submit(ui, ChangeSoftBody{body});
    }
}

}  // namespace

FileActions::~FileActions() {
    cancel_loads();
}

void FileActions::after_saving_changes(Ui& ui, Completion action) {
    if (unsaved(ui.session)) {
        postponed_ = std::move(action);
        asking_to_save_ = true;
    } else {
        action(ui);
    }
}

void FileActions::new_scene(Ui& ui) {
    after_saving_changes(ui, [this](Ui& later) { adopt(later, {floor_only_document()}, {}, false); });
}

void FileActions::quit(Ui& ui) {
    after_saving_changes(ui, [this](Ui&) { quitting_ = true; });
}

void FileActions::open(const std::filesystem::path& file, bool shipped) {
    start_load(file, [this, file, shipped](LoadControl& control) -> Completion {
        auto loaded = open_file(file, &control);
        if (!loaded) return is_lesson_file(file) ? read_lesson(file, shipped) : showing_error(loaded.error());
        const Completion replace = [this, file, shipped, read = std::move(*loaded)](Ui& ui) {
            adopt(ui, read, file, shipped);
            if (is_body_file(file)) offer_scale(ui, {});
        };
        return [this, replace](Ui& ui) { after_saving_changes(ui, replace); };
    });
}

FileActions::Completion FileActions::read_lesson(const std::filesystem::path& file, bool shipped) {
    Result<Lesson> lesson = load_lesson(file);
    if (!lesson) return showing_error(lesson.error());
    const Completion begin = [this, file, shipped, read = std::make_shared<const Lesson>(std::move(*lesson))](Ui& ui) {
        if (!shipped) note_recent_file(recent, file);
        show_warnings(ui, read->warnings);
        lesson_ = read;
    };
    return [this, begin](Ui& ui) { after_saving_changes(ui, begin); };
}

void FileActions::borrow(Ui& ui, const Document& document) {
    file_.clear();
    embed_meshes_ = differs_from_file_ = false;
    borrowed_ = true;
    replay_watch_ = {};
    ui.session.open(document);
    ui.error.clear();
}

void FileActions::keep_borrowed(Session& session) {
    if (!std::exchange(borrowed_, false)) return;
    session.end_gesture();
    session.mark_saved();
}

void FileActions::restore(const std::filesystem::path& copy, const std::filesystem::path& origin,
                          std::function<void()> done) {
    start_load(copy, [this, copy, origin, done = std::move(done)](LoadControl& control) -> Completion {
        auto loaded = load_scene(copy, &control);
        if (!loaded) return showing_error(loaded.error());
        const Completion replace = [this, origin, done, read = std::move(*loaded)](Ui& ui) {
            adopt(ui, read, origin, false);
            if (ui.session.playing()) ui.session.pause();
            differs_from_file_ = true;
            done();
        };
        return [this, replace](Ui& ui) { after_saving_changes(ui, replace); };
    });
}

void FileActions::import(const std::filesystem::path& file, const SurfacePoint& surface) {
    start_load(file, [this, file, surface](LoadControl& control) -> Completion {
        if (is_tetra_file(file)) {
            auto solid = import_solid(file, &control);
            if (!solid) return showing_error(solid.error());
            rest_on(solid->body, surface);
            return [this, surface, placed = std::move(*solid)](Ui& ui) {
                show_warnings(ui, placed.warnings);
                if (add_object(ui, placed.body).valid()) offer_scale(ui, surface);
            };
        }
        auto body = import_body(file, &control);
        if (!body) return showing_error(body.error());
        body->placement.position = resting_position(body->shape.shape(), surface);
        return [this, surface, placed = std::move(*body)](Ui& ui) {
            if (add_object(ui, placed).valid()) offer_scale(ui, surface);
        };
    });
}

void FileActions::adopt(Ui& ui, LoadedDocument loaded, const std::filesystem::path& file, bool shipped) {
    const bool plays = loaded.document.frame == 0 && loaded.document.scene.settings.dynamics && !loaded.capture &&
                       !is_snapshot_file(file);
    file_ = !shipped && is_scene_file(file) ? file : std::filesystem::path{};
    if (!shipped && !file.empty()) note_recent_file(recent, file);
    embed_meshes_ = loaded.saved_with.embed_meshes;
    differs_from_file_ = borrowed_ = ui.flat = false;
    ++scenes_opened_;
    replay_watch_ = ReplayWatch(loaded.document, std::move(loaded.saved_with.hashes));
    ui.session.open(std::move(loaded.document));
    if (loaded.capture) ui.session.play_capture(loaded.capture);
    if (plays) ui.session.play();
    ui.inspector_maximised = false;
    const Aabb extent =
        loaded.capture || is_snapshot_file(file) ? bounds_of_the_action(ui.session) : framing_bounds(ui.session);
    ui.frame_request = extent.empty() ? Aabb{{-3, 0, -3}, {3, 2, 3}} : extent;
    ui.error.clear();
    show_warnings(ui, loaded.warnings);
}

void FileActions::open_pair_line(Ui& ui, const std::string& line) {
    const Result<PairLine> pair = parse_pair_line(line);
    if (!pair) {
        ui.error = "The clipboard does not hold one pair's line: " + pair.error();
        return;
    }
    after_saving_changes(ui, [this, loaded = LoadedDocument{pair_as_document(*pair), pair->warnings}](Ui& later) {
        adopt(later, loaded, {}, true);
        const std::vector<BodyDescription>& bodies = later.session.scene().bodies;
        later.session.select_pair(bodies[0].id, bodies[1].id);
    });
}

void FileActions::offer_scale(Ui& ui, const SurfacePoint& surface) {
    const Scene& scene = ui.session.scene();
    const ObjectId newest = std::max(scene.bodies.empty() ? ObjectId{} : scene.bodies.back().id,
                                     scene.soft_bodies.empty() ? ObjectId{} : scene.soft_bodies.back().id);
    if (const auto factor = suggested_scale(outline_of(scene, newest))) {
        offer_ = ScaleOffer{newest, *factor, surface, ui.session.playing()};
        ui.session.pause();
    }
}

void FileActions::save(Ui& ui) {
    file_.empty() ? browse(FilePurpose::save) : write(ui, file_);
}

SaveOptions FileActions::save_options(const Session& session) const {
    return {embed_meshes_, hashes_to_save(session)};
}

void FileActions::toggle_embedding() {
    embed_meshes_ = !embed_meshes_;
    differs_from_file_ = true;
}

void FileActions::browse(FilePurpose purpose) {
    browser_.open(purpose, purpose == FilePurpose::save ? file_ : std::filesystem::path{}, recent);
    browser_.embed_meshes = embed_meshes_;
}

void FileActions::write(Ui& ui, const std::filesystem::path& file) {
    const Completion next = std::exchange(postponed_, {});
    if (const auto saved = save_scene(ui.session.document(), file, save_options(ui.session)); !saved) {
        ui.error = saved.error();
        return;
    }
    file_ = file;
    differs_from_file_ = borrowed_ = false;
    note_recent_file(recent, file);
    ui.session.mark_saved();
    ui.notice = fmt::format("Saved {}", file.string());
    if (next) next(ui);
}

void FileActions::start_load(const std::filesystem::path& file, std::function<Completion(LoadControl&)> work) {
    Load& load = loads_.emplace_back();
    load.name = file.filename().string();
    load.work = std::move(work);
}

void FileActions::cancel_loads() {
    for (Load& load : loads_)
        load.control.cancelled = true;
    abandoned_.splice(abandoned_.end(), loads_);
}

void FileActions::advance_loads(Ui& ui) {
    abandoned_.remove_if([](const Load& load) { return is_ready(load.done); });
    if (loads_.empty()) return;
    Load& load = loads_.front();
    if (!load.done.valid()) load.done = std::async(std::launch::async, load.work, std::ref(load.control));
    if (!is_ready(load.done) || dialog_is_open()) return;
    Completion completion;
    try {
        completion = load.done.get();
    } catch (const std::exception& error) {
        completion = showing_error(fmt::format("{}: cannot be read ({})", load.name, error.what()));
    }
    loads_.pop_front();
    completion(ui);
    ui.animating = true;
}

void FileActions::show_progress(Ui& ui) {
    if (loads_.empty() || dialog_is_open()) return;
    ui.animating = true;
    begin_banner(ui, "progress", 0.5F);
    ui.cover(loads_.front().name);
    wrapped_text(fmt::format("Reading {}", loads_.front().name), ui.theme.text);
    ImGui::ProgressBar(loads_.front().control.progress, {-FLT_MIN, ui.theme.px(6)}, "");
    if (dialog_buttons(ui, {"Stop"}) == 0) cancel_loads();
    ImGui::End();
}

void FileActions::show_unsaved_question(Ui& ui) {
    if (!begin_dialog(ui, "unsaved", "Save your changes?", std::exchange(asking_to_save_, false), 420)) return;
    muted_text(ui, "This scene has edits that are not in any file.");
    const int button = dialog_buttons(ui, {"Cancel", "Discard", "Save"});
    end_dialog(button >= 0);
    if (button == 1) std::exchange(postponed_, {})(ui);
    if (button == 2) save(ui);
}

void FileActions::show_scale_offer(Ui& ui) {
    if (!offer_) return;
    const char* title = offer_->factor < 1 ? "This mesh is very large" : "This mesh is very small";
    if (!begin_dialog(ui, "scale", title, std::exchange(offer_->opening, false), 440)) return;
    const Real across = 2 * largest_component(bounds_of(outline_of(ui.session.scene(), offer_->body)).half_extents());
    muted_text(ui, fmt::format("Read as metres, {} is {:.4g} m across; its file probably uses another unit. Scaled by "
                               "{:g}, it would be {:.3g} m.",
                               ui.session.name_of(offer_->body), across, offer_->factor, across * offer_->factor));
    const int button = dialog_buttons(ui, {"Keep its size", "Scale it"});
    end_dialog(button >= 0);
    if (button < 0 && !escape_pressed()) return;

    const ScaleOffer offer = *std::exchange(offer_, std::nullopt);
    if (button == 1) rescale(ui, offer.body, offer.factor, offer.surface);
    if (button != 1 || ui.session.world().bodies().size() <= 2) frame_selection(ui);
    if (offer.was_playing) ui.session.play();
}

void FileActions::show(Ui& ui, const std::function<SurfacePoint()>& middle) {
    advance_loads(ui);
    if (const std::optional<std::int64_t> frame = replay_watch_.check(ui.session))
        ui.error = fmt::format("{}: {}", file_.empty() ? "This scene" : file_.filename().string(),
                               replay_watch_.hashes().difference_text(*frame));
    if (ui.pasted_pair) open_pair_line(ui, *std::exchange(ui.pasted_pair, std::nullopt));
    show_unsaved_question(ui);
    show_scale_offer(ui);
    if (const auto chosen = browser_.show(ui)) {
        switch (browser_.purpose()) {
        case FilePurpose::open: open(*chosen); break;
        case FilePurpose::import: import(*chosen, middle()); break;
        case FilePurpose::save:
            embed_meshes_ = browser_.embed_meshes;
            write(ui, *chosen);
            break;
        default: break;
        }
    }
    if (!dialog_is_open()) postponed_ = {};
    show_progress(ui);
}

}  // namespace narrowscope::ui
