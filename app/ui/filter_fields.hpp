/// Rows that edit filters, for bodies and queries alike. Each returns whether a value changed.
#pragma once

#include "app/document/scene.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Draws a combo's face itself, since ImGui would read a user's name as a label. End the combo if it returns true.
bool begin_name_combo(Ui& ui, const char* name, std::string_view preview);

[[nodiscard]] Colour response_colour(const Theme& theme, Response response);

/// A tile that shows a response by colour and word. A click moves it on: block, touch, none. Push an id around it.
bool response_tile(const Ui& ui, Response& response, ImVec2 size);

/// The channels to list: those with a name, and any others in `also`, which has a bit for each.
[[nodiscard]] std::vector<Channel> listed_channels(const Scene& scene, std::uint32_t also = 0);
/// A bit for the filter's own channel, and for each unnamed one that it treats unlike most of those.
[[nodiscard]] std::uint32_t channels_singled_out(const Scene& scene, const Filter& filter);

bool channel_field(Ui& ui, const char* caption, Channel& channel, std::string_view tip);
/// A row that sets every response at once, and then one for each channel.
bool response_fields(Ui& ui, Filter& filter);
/// A box to tick for each channel.
bool channel_set_fields(Ui& ui, std::uint32_t& channels);
/// The six ignore bits.
bool mask_field(Ui& ui, std::uint8_t& mask);

/// The whole "Filter" section of the properties. It submits changes to excluded pairs itself.
bool edit_filter(Ui& ui, BodyDescription& body);
bool edit_filter(Ui& ui, SoftBodyDescription& body);

/// What the static flag does: a body that loses it becomes dynamic, or kinematic if its shape is static by default.
void set_static(BodyDescription& body, bool wanted);

/// Gives a body a changed filter, keeping all else.
void submit_filter(Ui& ui, ObjectId id, const FilterDescription& filter);

}  // namespace narrowscope::ui
