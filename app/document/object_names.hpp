/// Names for the objects of a whole run, in which one may be added, renamed or removed at any frame.
#pragma once

#include "app/document/document.hpp"

namespace narrowscope {

struct NamedObject {
    ObjectId id;
    std::string_view name;  ///< The one that it had when it entered the run.
    std::size_t nth = 1;    ///< Among the objects that entered with that name.
    bool is_query = false;
};

/// It points into the document, and lasts until that changes.
class ObjectNames {
public:
    explicit ObjectNames(const Document& document);

    /// The starting scene's, then those that inputs add.
    [[nodiscard]] std::span<const NamedObject> objects() const { return objects_; }
    /// Each is null if the run has no such object.
    [[nodiscard]] const NamedObject* find(ObjectId id) const;
    [[nodiscard]] const NamedObject* find(std::string_view name, std::size_t nth = 1) const;
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Why it could never be hit: a limit out of range, one object named twice, a query where a body belongs.
    [[nodiscard]] Result<void> check(const Breakpoint& breakpoint) const;

private:
    void add(ObjectId id, std::string_view name, bool is_query);

    std::vector<NamedObject> objects_;
    std::map<ObjectId, std::size_t> by_id_;
    std::map<std::string_view, std::vector<std::size_t>> by_name_;
};

}  // namespace narrowscope
