/// A query's part of the properties panel. Each `edit` returns whether it changed the description.
#pragma once

#include "app/document/query_description.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// A row for each hit. Clicking one selects the query and that body.
void show_query_result(Ui& ui, const QueryDescription& query);

/// Its type and shape.
bool edit_query_volume(Ui& ui, QueryDescription& query);
/// A cast's direction and distance, and any query's inflation.
bool edit_query_path(Ui& ui, QueryDescription& query);
bool edit_query_filter(Ui& ui, QueryDescription& query);
bool edit_query_rules(Ui& ui, QueryDescription& query);
bool edit_query_options(Ui& ui, QueryDescription& query);

}  // namespace narrowscope::ui
