/// Views, bookmarks and breakpoints in a scene file.
#pragma once

#include "app/document/object_names.hpp"
#include "app/formats/json_reader.hpp"

namespace narrowscope {

/// Takes the view's keys from an object that may have others: frame, phase, pairs, iteration, selection, element,
/// camera and overlays. The caller finishes the object.
[[nodiscard]] View read_view(JsonObject& object, const ObjectNames& names);
/// Adds those keys. Selected objects that the run no longer has are left out.
void write_view(Json& object, const View& view, const ObjectNames& names);

/// One that tests two convex parts, and so can be forced.
[[nodiscard]] Algorithm read_pair_algorithm(const JsonValue& name);

/// Reads the root's "breakpoints" and "bookmarks" into a document that already has its scene and its inputs.
void read_breakpoints_and_bookmarks(JsonObject& root, Document& document);
/// A breakpoint that can no longer be hit, because its object is gone, is left out.
void write_breakpoints_and_bookmarks(Json& root, const Document& document);

}  // namespace narrowscope
