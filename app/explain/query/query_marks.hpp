/// The colours and marks that a query's steps and its verdicts share.
#pragma once

#include "app/document/query_description.hpp"
#include "app/draw/draw_list.hpp"
#include "engine/world/query_verdict.hpp"

namespace narrowscope {

[[nodiscard]] Colour colour_of(QueryFate fate);

/// Where a cast's hit is marked. One that starts inside has no dependable point, so it is marked at the start.
[[nodiscard]] Vec3 place_of_hit(const QueryDescription& query, const ShapeHit& hit);

/// A cast's hit: its point and its normal, and a sweep's shape as it arrives there.
void mark_query_hit(DrawList& list, const QueryDescription& query, const ShapeHit& hit, Colour colour,
                    std::string words);

/// The gap at the closest approach, with its length.
void mark_query_miss(DrawList& list, const Separation& closest_approach);

/// Over the middle of the body's box. A plane has no middle, and gets no label.
void label_body(DrawList& list, const World& world, BodyId body, std::string words, Colour colour);

}  // namespace narrowscope
