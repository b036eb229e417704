/// The most that a scene may hold. docs/limits.md lists the same numbers.
#pragma once

#include "engine/core/math.hpp"

#include <cstddef>
#include <cstdint>

namespace narrowscope::limits {

inline constexpr std::size_t file_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t json_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t json_depth = 100;
inline constexpr std::size_t json_keys = 2'000;
inline constexpr std::size_t json_values = 32'000'000;
inline constexpr std::size_t objects = 100'000;
inline constexpr std::size_t excluded_pairs = 100'000;
inline constexpr std::size_t vertices = 5'000'000;
inline constexpr std::size_t triangles = 5'000'000;
inline constexpr std::size_t scene_triangles = 50'000'000;  ///< From files; each scale of one counts again.
inline constexpr std::size_t concave_face_corners = 5'000;
inline constexpr std::size_t compound_children = 100'000;
inline constexpr std::size_t compound_depth = 16;
inline constexpr std::size_t soft_nodes = 262'144;
inline constexpr std::size_t soft_elements = 1'500'000;  ///< Tetrahedra, or a shell's triangles.
inline constexpr int soft_resolution = 60;               ///< Across a ball or a lattice.
inline constexpr int clusters = 1'024;
inline constexpr std::size_t nodes_for_element_clusters = 2'000;
inline constexpr std::size_t joints = 1'000;
inline constexpr std::size_t pin_boxes = 1'000;
inline constexpr std::size_t scene_nodes = 1'048'576;
inline constexpr std::size_t queries = 10'000;
inline constexpr std::size_t query_rules = 32;
inline constexpr std::size_t ignored_bodies = 1'000;  ///< For one query.
inline constexpr std::size_t touches = 1'000'000;     ///< The largest touch buffer of one query.
inline constexpr std::size_t inputs = 1'000'000;
inline constexpr std::size_t breakpoints = 100;
inline constexpr std::size_t bookmarks = 1'000;
inline constexpr std::size_t lesson_steps = bookmarks;
inline constexpr std::size_t lesson_scenes = 100;
inline constexpr std::size_t lesson_text_bytes = 20'000;  ///< In one paragraph.
inline constexpr std::size_t lesson_list = 100;           ///< A step's paragraphs, claims, choices or panels.
inline constexpr std::int64_t lesson_look_ahead = 600;    ///< Frames that an exercise plays before it judges.
inline constexpr std::size_t glossary_terms = 1'000;
inline constexpr std::size_t stored_hashes = 36'000;
inline constexpr std::size_t robot_links = 1'000;
inline constexpr std::size_t robot_pairs = 1'000'000;  ///< Of two links, or of a link and an obstacle.
inline constexpr Real joint_value = 1e12;
inline constexpr std::size_t capture_records = 500'000;     ///< Of shapes, bodies and exclusions; frames do not count.
inline constexpr std::size_t capture_contacts = 1'000'000;  ///< In one frame.
inline constexpr int iterations = 10'000;
inline constexpr std::int64_t frames = 10'000'000;

inline constexpr Real young_modulus = 1e12;
inline constexpr Real poisson_ratio = 0.499;  ///< At 0.5 the bulk modulus is infinite.

/// The range of a size, a mass or a scale, and the bound on any coordinate or speed.
inline constexpr Real smallest = 1e-9;
inline constexpr Real largest = 1e9;

}  // namespace narrowscope::limits
