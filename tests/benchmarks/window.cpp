/// The window's own work in one frame of a large scene. OpenGL does nothing, and is only counted.
#include "tests/app/ui/headless_window.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/benchmarks/pile_scene.hpp"

namespace narrowscope::bench {
namespace {

int draw_calls = 0;

Report report_window(bool quick) {
    testing::HeadlessWindow window(cube_pile(quick ? 180 : 10'000), {1920, 1080});
    glDrawArrays = [](auto...) { ++draw_calls; };
    glDrawArraysInstanced = [](auto...) { ++draw_calls; };
    ui::Workbench& bench = window.bench();
    bench.overlays.moving_tree = bench.overlays.fixed_tree = bench.overlays.pairs = true;
    bench.session.seek(quick ? 60 : 200);

    const auto median_frame = [&](bool stepping) {
        std::vector<double> times(quick ? 3 : 21);
        for (double& time : times) {
            if (stepping) bench.session.step_frame();
            bench.viewport.view.camera.orbit({2, 0});
            draw_calls = 0;
            const double start = processor_milliseconds();
            window.frame();
            time = processor_milliseconds() - start;
        }
        return median(times);
    };
    return {{{"contacts", static_cast<double>(bench.session.world().counts().contacts)},
             {"ms a frame while orbiting", median_frame(false)},
             {"ms a frame after a step", median_frame(true)},
             {"draw calls in the 3D view", draw_calls}}};
}

const Registered window_benchmark{{.name = "window/10k", .report = report_window}};

}  // namespace
}  // namespace narrowscope::bench
