/// A world, with the scene that it was built from.
#pragma once

#include "app/document/document.hpp"
#include "engine/world/world.hpp"

#include <memory>
#include <span>
#include <string>

namespace narrowscope {

/// A value, like the world: a copy is a checkpoint. Copies share their scene until one is edited.
class LiveScene {
public:
    explicit LiveScene(Scene scene = {});

    /// Step it freely, but add, change and remove bodies only through `apply`. A body's tag is its `ObjectId`.
    World world;

    /// The starting scene with every edit so far. Its poses are as written, not where the bodies are now.
    [[nodiscard]] const Scene& scene() const { return catalogue_->scene; }

    /// Each gives an invalid id, null or an empty name for an object that is not there.
    [[nodiscard]] BodyId body_of(ObjectId object) const;
    [[nodiscard]] ObjectId object_of(BodyId body) const;
    [[nodiscard]] const ObjectDescription* description_of(BodyId body) const;
    [[nodiscard]] const ObjectDescription* description_of(ObjectId object) const;
    [[nodiscard]] std::string_view name_of(BodyId body) const;

    /// Changes the scene and the world alike, between steps. The edit must pass `check_edit`.
    void apply(const Edit& edit);
    void apply(std::span<const Input> inputs);

private:
    struct Catalogue {
        Scene scene;
        std::map<ObjectId, std::size_t> places;  ///< Among the scene's bodies, followed by its soft bodies.

        void index();
    };

    std::shared_ptr<Catalogue> catalogue_;
};

/// The run after `steps` steps and the inputs at that frame.
[[nodiscard]] LiveScene replay(const Document& document, std::int64_t steps);

}  // namespace narrowscope
