/// Finds a scene's objects by name while a file is read, without a search through all of them.
#pragma once

#include "app/formats/json_reader.hpp"

#include <map>

namespace narrowscope {

class NameIndex {
public:
    /// `scene` must outlive the index.
    explicit NameIndex(const Scene& scene);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// Call it whenever the scene gives an object a name.
    void note(const std::string& name, ObjectId id) { last_holders_[name] = id; }

    /// Each gives an invalid id if nothing has that name now. The first also finds queries.
    [[nodiscard]] ObjectId object_named(const std::string& name) const;
    [[nodiscard]] ObjectId body_named(const std::string& name) const;
    /// Fails with the nearest names if there is no such body.
    [[nodiscard]] ObjectId read_body_name(const JsonValue& value) const;

private:
    const Scene* scene_;
    std::map<std::string, ObjectId> last_holders_;  ///< Some may have been renamed or removed since.
};

}  // namespace narrowscope
