/// The Timeline tab while a capture is open: its frames, the audit's findings, and both engines' contacts.
#pragma once

#include "app/explain/audit/audit.hpp"
#include "app/ui/background.hpp"

namespace narrowscope::ui {

class CapturePanel {
public:
    /// Call it every frame, whichever tab is open. It reads what the file has gained, and audits that.
    void update(Ui& ui);
    /// Whether `update` would find more in the file, so the window should wake for it.
    [[nodiscard]] bool has_news(const Session& session) const;
    /// The session must have a capture. The finding that is on show goes into `marks`.
    void show(Ui& ui, DrawList& marks);

    [[nodiscard]] const Audit& audit() const { return audit_; }

    bool following = false;  ///< Stays on the newest frame.

private:
    struct AuditStep {
        Audit audit;
        std::string error;
    };

    // capture_panel.cpp
    void read_news(Ui& ui);
    void advance_audit(Ui& ui);
    void show_toolbar(Ui& ui);
    void show_scrubber(Ui& ui);
    void go_to(Ui& ui, const Finding& finding);
    // capture_tables.cpp
    void show_findings(Ui& ui);
    void show_contacts(Ui& ui);

    Capture::Shared capture_;  ///< That the rest is of.
    Background<Result<Capture::Shared>> reading_;
    bool reading_failed_ = false;
    Background<AuditStep> auditing_;
    Audit audit_;
    std::vector<Finding> findings_;
    std::string audit_error_;
    bool audit_paused_ = false;
    std::int64_t followed_frame_ = -1;
    int view_ = 0;  ///< The findings, or this frame's contacts.
    std::string search_;
};

}  // namespace narrowscope::ui
