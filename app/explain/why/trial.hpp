/// A remedy in the making: some edits, and a copy of the run that has had them.
#pragma once

#include "app/explain/why/remedies.hpp"

namespace narrowscope {

class Trial {
public:
    explicit Trial(LiveScene start) : live_(std::move(start)) {}

    [[nodiscard]] const LiveScene& live() const { return live_; }
    [[nodiscard]] const World& world() const { return live_.world; }
    [[nodiscard]] std::string_view name_of(ObjectId id) const { return live_.scene().name_of(id); }
    [[nodiscard]] const Filter& filter_of(ObjectId id) const { return world().info(live_.body_of(id)).filter; }
    /// It has edits, and the scene refused none.
    [[nodiscard]] bool is_sound() const { return !edits_.empty() && !refused_; }

    /// `phrase` starts in lower case: "wake crate".
    void apply(std::string phrase, const Edit& edit);
    /// For a rigid or a soft body.
    void change_filter(std::string phrase, ObjectId body, const std::function<void(FilterDescription&)>& change);
    void set_response(ObjectId body, Channel channel, Response response);
    /// Moves a body or a query from where it is now.
    void move(ObjectId object, const Vec3& offset);

    /// Its title and edits.
    [[nodiscard]] Remedy remedy(std::string outcome) const;

private:
    LiveScene live_;
    std::vector<std::string> phrases_;
    std::vector<Edit> edits_;
    bool refused_ = false;
};

/// "block", "only touch" or "ignore".
[[nodiscard]] std::string_view infinitive_of(Response response);

/// Everything but the question about `first` and `second` that differs between two runs at the start of one frame.
class SideEffects {
public:
    SideEffects(const LiveScene& before, ObjectId first, ObjectId second);

    [[nodiscard]] std::vector<std::string> of(const LiveScene& after) const;

private:
    /// Of each pair with contacts, and each query with a body that it reports.
    using Meetings = std::map<std::pair<ObjectId, ObjectId>, Response>;

    [[nodiscard]] static Meetings meetings_in(const LiveScene& live);
    [[nodiscard]] bool is_question(ObjectId a, ObjectId b) const;
    void add_changed_responses(const LiveScene& after, const Meetings& changed,
                               std::vector<std::string>& effects) const;

    const LiveScene& before_;
    ObjectId first_;
    ObjectId second_;
    Meetings meetings_;
};

/// Puts the smallest first.
void rank_remedies(std::vector<Remedy>& remedies);

}  // namespace narrowscope
