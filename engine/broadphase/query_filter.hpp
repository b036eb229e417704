/// Which bodies a query sees, after Unreal Engine 4.
#pragma once

#include "engine/broadphase/filter.hpp"

namespace narrowscope {

struct QueryFilter {
    /// An object query asks for bodies by their channel, whatever their responses. A trace has a channel of its own,
    /// and both sides must agree.
    bool by_object_type = false;
    bool multi = false;  ///< Keeps touches too.

    std::uint32_t object_types = 0;  ///< For an object query: one bit for each channel that it wants.

    Channel channel = visibility_channel;  ///< These three are for a trace.
    std::uint32_t blocks = Filter::every_bit;
    std::uint32_t touches = 0;

    std::uint8_t mask = 0;                                  ///< Six ignore bits: a body that shares one is not seen.
    std::uint32_t geometry = filter_flag::simple_geometry;  ///< A body must offer one of these two flags.

    bool operator==(const QueryFilter&) const = default;
};

/// Every rule's answer for one query and one body. The ignore list is the caller's to check.
struct QueryFilterVerdict {
    bool masks_intersect = false;
    bool geometry_missing = false;
    Response of_query = Response::block;  ///< To the body's channel.
    Response of_body = Response::block;   ///< To the trace's channel; an object query does not ask.

    [[nodiscard]] Response response() const {
        return masks_intersect || geometry_missing ? Response::none : std::min(of_query, of_body);
    }
};

[[nodiscard]] inline QueryFilterVerdict judge(const QueryFilter& query, const Filter& body) {
    QueryFilterVerdict verdict{(query.mask & body.mask) != 0, (query.geometry & body.flags) == 0};
    if (!query.by_object_type) {
        verdict.of_query = Filter{query.channel, query.blocks, query.touches}.response_to(body.channel);
        verdict.of_body = body.response_to(query.channel);
    } else if ((query.object_types >> body.channel & 1U) == 0) {
        verdict.of_query = Response::none;
    } else if (query.multi) {
        verdict.of_query = Response::touch;
    }
    return verdict;
}

}  // namespace narrowscope
