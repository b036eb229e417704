#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"

namespace narrowscope {

void report_progress(LoadControl* control, std::size_t done, std::size_t total) {
    if (control == nullptr) return;
    if (control->cancelled.load(std::memory_order_relaxed)) reject("cancelled");
    control->progress.store(static_cast<float>(done) / static_cast<float>(total), std::memory_order_relaxed);
}

}  // namespace narrowscope
