/// A picture that is drawn off screen.
#pragma once

#include "app/render/gl_objects.hpp"

#include <cstdint>
#include <vector>

namespace narrowscope {

class RenderTarget {
public:
    /// Directs drawing here, at this size in pixels.
    void begin(int width, int height, bool multisampled);
    /// Completes the texture, and directs drawing back to the window.
    void end();

    /// Its first row is the picture's bottom.
    [[nodiscard]] unsigned texture() const { return texture_.id(); }
    /// Red, green and blue bytes, from the top row down.
    [[nodiscard]] std::vector<std::uint8_t> pixels() const;

private:
    void allocate();

    GlObject texture_{GlKind::texture};
    GlObject samples_{GlKind::renderbuffer};
    GlObject depth_{GlKind::renderbuffer};
    GlObject drawn_{GlKind::framebuffer};
    GlObject resolved_{GlKind::framebuffer};
    int width_ = 0;
    int height_ = 0;
    bool multisampled_ = false;
};

}  // namespace narrowscope
