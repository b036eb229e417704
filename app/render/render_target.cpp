#include "app/render/render_target.hpp"

namespace narrowscope {

void RenderTarget::begin(int width, int height, bool multisampled) {
    if (width != width_ || height != height_ || multisampled != multisampled_) {
        width_ = width;
        height_ = height;
        multisampled_ = multisampled;
        allocate();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    glViewport(0, 0, width_, height_);
}

void RenderTarget::allocate() {
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width_, height_, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);

    const int samples = multisampled_ ? 4 : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.id());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_DEPTH_COMPONENT24, width_, height_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.id());
    if (multisampled_) {
        glBindRenderbuffer(GL_RENDERBUFFER, samples_.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGB8, width_, height_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples_.id());
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
    }
}

void RenderTarget::end() {
    if (multisampled_) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.id());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.id());
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::vector<std::uint8_t> RenderTarget::pixels() const {
    const std::size_t row_bytes = 3 * static_cast<std::size_t>(width_);
    std::vector<std::uint8_t> bytes(row_bytes * height_);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; row < height_; ++row) {
        glReadPixels(0, height_ - 1 - row, width_, 1, GL_RGB, GL_UNSIGNED_BYTE, &bytes[row * row_bytes]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return bytes;
}

}  // namespace narrowscope
