/// New, open, import, save and quit, with the questions and the progress that they show.
#pragma once

#include "app/formats/open_file.hpp"
#include "app/playback/saved_hashes.hpp"
#include "app/ui/file_browser.hpp"
#include "app/ui/picking.hpp"

#include <functional>
#include <future>
#include <list>

namespace narrowscope {
struct Lesson;
}

namespace narrowscope::ui {

class FileActions {
public:
    /// What a load leaves for the window's thread to do.
    using Completion = std::function<void(Ui&)>;

    FileActions() = default;
    ~FileActions();
    FileActions(const FileActions&) = delete;
    FileActions& operator=(const FileActions&) = delete;

    /// Each of these four asks first if there are unsaved changes.
    void new_scene(Ui& ui);
    /// A shipped scene is opened as a copy, so that saving asks where.
    void open(const std::filesystem::path& file, bool shipped = false);
    void quit(Ui& ui);
    /// Opens an autosaved copy as unsaved changes to `origin`, and then calls `done`.
    void restore(const std::filesystem::path& copy, const std::filesystem::path& origin, std::function<void()> done);

    /// Adds a mesh file's hull, or a tetrahedral file's solid, to the scene, resting on `surface`.
    void import(const std::filesystem::path& file, const SurfacePoint& surface);
    void save(Ui& ui);
    void browse(FilePurpose purpose);
    /// Replaces the scene with one that has been read already.
    void adopt(Ui& ui, LoadedDocument loaded, const std::filesystem::path& file, bool shipped);
    /// Asks whether to scale the scene's newest body, if it is far too large or small.
    void offer_scale(Ui& ui, const SurfacePoint& surface);

    /// Does it at once, or once the user has said what becomes of unsaved changes.
    void after_saving_changes(Ui& ui, Completion action);
    /// A lesson that `open` has read, once. The scene may now be replaced without asking.
    [[nodiscard]] std::shared_ptr<const Lesson> take_lesson() { return std::exchange(lesson_, nullptr); }
    /// Opens a lesson's scene. Edits to it count as nothing to lose, until it is saved or kept.
    void borrow(Ui& ui, const Document& document);
    void keep_borrowed(Session& session);
    /// Counts the scenes that were opened and not borrowed.
    [[nodiscard]] std::uint64_t scenes_opened() const { return scenes_opened_; }

    /// Call it once a frame. A mesh chosen in the browser lands on what `middle` gives.
    void show(Ui& ui, const std::function<SurfacePoint()>& middle);

    /// Where Save writes; empty until the user has chosen.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool loading() const { return !loads_.empty(); }
    [[nodiscard]] bool wants_to_quit() const { return quitting_; }
    void cancel_loads();

    /// Whether closing now would lose anything.
    [[nodiscard]] bool unsaved(const Session& session) const {
        return !borrowed_ && (differs_from_file_ || session.modified());
    }
    [[nodiscard]] SaveOptions save_options(const Session& session) const;
    [[nodiscard]] bool embeds_meshes() const { return embed_meshes_; }
    void toggle_embedding();

    std::vector<std::filesystem::path> recent;  ///< Opened or saved, the latest first.

private:
    struct Load {
        std::string name;
        std::function<Completion(LoadControl&)> work;
        LoadControl control;
        std::future<Completion> done;  ///< Valid once started.
    };

    struct ScaleOffer {
        ObjectId body;
        Real factor = 1;
        SurfacePoint surface;
        bool was_playing = false;
        bool opening = true;
    };

    [[nodiscard]] Completion read_lesson(const std::filesystem::path& file, bool shipped);
    void open_pair_line(Ui& ui, const std::string& line);
    void write(Ui& ui, const std::filesystem::path& file);
    void start_load(const std::filesystem::path& file, std::function<Completion(LoadControl&)> work);
    void advance_loads(Ui& ui);
    void show_progress(Ui& ui);
    void show_unsaved_question(Ui& ui);
    void show_scale_offer(Ui& ui);

    std::filesystem::path file_;
    bool embed_meshes_ = false;
    bool differs_from_file_ = false;  ///< In a way that the session knows nothing of.
    bool borrowed_ = false;
    std::uint64_t scenes_opened_ = 0;
    std::shared_ptr<const Lesson> lesson_;
    ReplayWatch replay_watch_;
    FileBrowser browser_;
    std::list<Load> loads_;      ///< The first is running; the others wait.
    std::list<Load> abandoned_;  ///< Cancelled, but their threads have yet to notice.
    Completion postponed_;       ///< Until unsaved changes are dealt with.
    bool asking_to_save_ = false;
    std::optional<ScaleOffer> offer_;
    bool quitting_ = false;
};

}  // namespace narrowscope::ui
