#include "app/ui/picture_job.hpp"

#include "app/formats/files.hpp"
#include "app/render/renderer.hpp"
#include "app/ui/workbench.hpp"

#include <png.h>

#include <chrono>

namespace narrowscope::ui {
namespace {

constexpr std::size_t most_steps_on_a_sheet = 48;
constexpr std::size_t most_sheet_pixels = 200'000'000;

std::size_t sheet_columns(std::size_t steps) {
    return steps <= 1 ? 1 : steps <= 6 ? 2 : steps <= 18 ? 3 : 4;
}

void paste(const Image& tile, Image& sheet, std::size_t column, std::size_t row) {
    const std::size_t tile_bytes = 3 * static_cast<std::size_t>(tile.width);
    const std::size_t sheet_bytes = 3 * static_cast<std::size_t>(sheet.width);
    const auto height = static_cast<std::size_t>(tile.height);
    for (std::size_t y = 0; y < height; ++y)
        std::copy_n(&tile.pixels[y * tile_bytes], tile_bytes,
                    &sheet.pixels[(row * height + y) * sheet_bytes + column * tile_bytes]);
}

/// The viewport's drawing, through a view of its own, so that the window's keeps its size.
void show_viewport_still(Workbench& bench, View3d& view) {
    DrawList list = bench.viewport.drawing();
    list.notes.clear();
    view.camera = bench.viewport.view.camera;
    // A narrower picture steps back, so that it holds all that the viewport does.
    const ImVec2 size = ImGui::GetContentRegionAvail();
    const Vec2 seen = bench.viewport.view.size();
    view.camera.distance *= std::max(1.0, seen.x / seen.y * size.y / size.x);
    view.show(bench.ui, "still", list, size, bench.viewport.style);
}

}  // namespace

Image finish_as_image(Platform& platform, Colour background) {
    const ImVec2 size = ImGui::GetIO().DisplaySize * ImGui::GetIO().DisplayFramebufferScale;
    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    RenderTarget target;
    target.begin(image.width, image.height, false);
    platform.render(background);
    target.end();
    image.pixels = target.pixels();
    return image;
}

Result<void> save_png(const Image& image, const std::filesystem::path& file) {
    png_image header{.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(image.width),
                     .height = static_cast<png_uint_32>(image.height),
                     .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string png(size, '\0');
    if (png_image_write_to_memory(&header, png.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
        return failure("{}: a picture of {}x{} cannot be encoded: {}", file.string(), image.width, image.height,
                       header.message);
    png.resize(size);
    return write_file_atomically(file, png);
}

Result<PictureJob> PictureJob::start(Workbench& bench, PictureRequest request) {
    PictureJob job;
    job.request_ = std::move(request);
    bench.session.pause();
    job.version_ = bench.session.version();
    if (job.request_.kind == PictureKind::view) {
        job.steps_.emplace_back();
        return job;
    }
    job.step_count_ = bench.microscope.step_count(bench.ui);
    if (job.step_count_ == 0)
        return failure("there are no steps to export: select two rigid bodies, or a query and a body");
    const bool sheet = job.request_.kind == PictureKind::sheet;
    const std::size_t count = sheet ? std::min(job.step_count_, most_steps_on_a_sheet) : job.step_count_;
    for (std::size_t index = 0; index < count; ++index)
        job.steps_.emplace_back(count == 1 ? 0 : index * (job.step_count_ - 1) / (count - 1));
    if (!sheet) return job;

    const std::size_t columns = sheet_columns(count);
    const std::size_t width = columns * static_cast<std::size_t>(job.request_.width);
    const std::size_t height = (count + columns - 1) / columns * static_cast<std::size_t>(job.request_.height);
    if (width * height > most_sheet_pixels)
        return failure("a sheet of {}x{} has more than the limit of {} pixels", width, height, most_sheet_pixels);
    job.sheet_ = {static_cast<int>(width), static_cast<int>(height)};
    const Colour paper = bench.ui.theme.panel;
    for (std::size_t pixel = 0; pixel < width * height; ++pixel)
        job.sheet_.pixels.insert(job.sheet_.pixels.end(), {paper.r, paper.g, paper.b});
    return job;
}

Image PictureJob::draw(Platform& platform, Workbench& bench, std::optional<std::size_t> step) const {
    Ui& ui = bench.ui;
    const bool microscope = step || ui.inspector_maximised;
    const ImVec2 size{static_cast<float>(request_.width), static_cast<float>(request_.height)};
    const bool multisampling = ui.renderer.multisampling;
    View3d view;
    // The first frame only settles the cameras and the layout.
    for (const bool last : {false, true}) {
        ui.renderer.multisampling = last;
        Platform::begin_picture(size);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(size);
        const float margin = microscope ? ui.theme.px(12) : 0;
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin});
        ImGui::Begin("picture", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs |
                         ImGuiWindowFlags_NoFocusOnAppearing);
        ImGui::PopStyleVar();
        microscope ? bench.microscope.show_still(ui, step) : show_viewport_still(bench, view);
        ImGui::End();
        ui.renderer.end_frame();
        if (!last) ImGui::EndFrame();
    }
    ui.renderer.multisampling = multisampling;
    return finish_as_image(platform, microscope ? ui.theme.panel : ui.theme.sky);
}

Result<void> PictureJob::keep(const Image& image) {
    const std::size_t index = done_++;
    std::filesystem::path file = request_.file;
    if (request_.kind == PictureKind::sheet) {
        const std::size_t columns = sheet_columns(steps_.size());
        paste(image, sheet_, index % columns, index / columns);
        if (!finished()) return {};
    } else if (request_.kind == PictureKind::frames) {
        const std::size_t digits = std::max<std::size_t>(3, std::to_string(steps_.size()).size());
        file.replace_filename(fmt::format("{}-{:0{}}.png", file.stem().string(), index + 1, digits));
    }
    files_.push_back(file);
    return save_png(request_.kind == PictureKind::sheet ? sheet_ : image, file);
}

Result<void> PictureJob::advance(Platform& platform, Workbench& bench, double seconds) {
    if (bench.session.version() != version_)
        return failure("The export stopped, because the scene or the selection changed.");
    Ui& ui = bench.ui;
    ui.spotlight = {};
    // Whatever its size, a picture is laid out like a view of about 1000 by 560.
    ui.theme.scale = std::clamp(
        std::min(static_cast<float>(request_.width) / 1000, static_cast<float>(request_.height) / 560), 0.5F, 4.0F);
    apply_theme(ui.theme);
    ui.theme.fonts = load_fonts(ui.theme.scale, ui.extra_characters);
    platform.upload_fonts();

    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    Result<void> kept;
    while (kept && !finished() && std::chrono::duration<double>(Clock::now() - start).count() < seconds)
        kept = keep(draw(platform, bench, steps_[done_]));
    ui.theme.fonts = {};
    return kept;
}

std::string PictureJob::report() const {
    if (request_.kind == PictureKind::view)
        return fmt::format("Saved {} ({}x{})", request_.file.string(), request_.width, request_.height);
    if (request_.kind == PictureKind::frames)
        return fmt::format("Saved {} steps, from {} to {}", files_.size(), files_.front().string(),
                           files_.back().filename().string());
    const std::string share = steps_.size() < step_count_ ? fmt::format(", evenly chosen from {}", step_count_) : "";
    return fmt::format("Saved {} ({}x{}) with {} steps{}", request_.file.string(), sheet_.width, sheet_.height,
                       steps_.size(), share);
}

}  // namespace narrowscope::ui
