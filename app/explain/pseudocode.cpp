#include "app/explain/pseudocode.hpp"

#include "app/explain/query/query_story.hpp"

namespace narrowscope {
namespace {

/// Stands for " − radii" where the shapes have any.
constexpr std::string_view radii_slot = "{r}";

// A line has at most 44 characters, so that it fits the inspector.
// clang-format off
constexpr std::array formula_code = std::to_array<CodeLine>({
    {"formula-points",  "a, b = nearest points of the two cores"},
    {"formula-points",  "n = (a − b) / |a − b|"},
    {"formula-measure", "d = (a − b)·n − rA − rB"},
    {"",                "they touch if d ≤ 0"}});

constexpr std::array gjk_code = std::to_array<CodeLine>({
    {"gjk-cap",       "repeat, from any direction d:"},
    {"gjk-search",    "  w = support(A, d) − support(B, −d)"},
    {"gjk-search",    "  lower = max(lower, −w·d{r})"},
    {"gjk-converged", "  if upper − lower ≈ 0: return upper"},
    {"gjk-far",       "  if lower is too far to matter: apart"},
    {"gjk-reduce",    "  add w to the simplex"},
    {"gjk-reduce",    "  v = its point nearest the origin"},
    {"gjk-reduce",    "  drop the corners that v does not need"},
    {"gjk-reduce",    "  upper = |v|{r};  d = −v / |v|"},
    {"gjk-enclosed",  "  if v is the origin: overlapping"}});

constexpr std::array boolean_gjk_code = std::to_array<CodeLine>({
    {"boolean-cap",      "repeat, from any direction d:"},
    {"boolean-search",   "  w = support(A, d) − support(B, −d)"},
    {"boolean-apart",    "  if w·d < 0: apart; remember d"},
    {"boolean-reduce",   "  add w to the simplex"},
    {"boolean-reduce",   "  v = its point nearest the origin"},
    {"boolean-reduce",   "  drop the corners that v does not need"},
    {"boolean-reduce",   "  d = −v / |v|"},
    {"boolean-enclosed", "  if v is the origin: overlapping"}});

constexpr std::array epa_code = std::to_array<CodeLine>({
    {"epa-grow",      "grow GJK's simplex to a tetrahedron"},
    {"epa-start",     "polytope = its four faces"},
    {"epa-cap",       "repeat:"},
    {"epa-search",    "  take the face nearest the origin:"},
    {"epa-search",    "    its normal d, its distance s"},
    {"epa-search",    "  w = support(A, d) − support(B, −d)"},
    {"epa-converged", "  if w·d − s ≈ 0: distance = −s{r}"},
    {"epa-horizon",   "  remove the faces that w can see"},
    {"epa-join",      "  join the hole's edges to w"}});

constexpr std::array refine_code = std::to_array<CodeLine>({
    {"refine-start",  "n = the best normal so far"},
    {"",              "repeat, with ever smaller turns:"},
    {"refine-better", "  try the normals around n"},
    {"refine-better", "  n = the one with the widest gap"}});

constexpr std::array mpr_code = std::to_array<CodeLine>({
    {"mpr-ray",    "ray = from c in A − B, through the origin"},
    {"mpr-find",   "until the ray passes through the portal:"},
    {"mpr-find",   "  w = support(A, d) − support(B, −d)"},
    {"mpr-find",   "  make w a corner of the portal"},
    {"",           "repeat:"},
    {"mpr-refine", "  d = the portal's normal;  w = as above"},
    {"mpr-apart",  "  if w·d < 0: apart"},
    {"mpr-done",   "  if w is in the portal's plane: way out d"},
    {"mpr-refine", "  swap w for a corner, keeping the ray in"}});

constexpr std::array sat_code = std::to_array<CodeLine>({
    {"sat-face",    "for each face normal n of A and of B,"},
    {"sat-edges",   "and each n = edge of A × edge of B:"},
    {"sat-",        "  project A and B on n"},
    {"sat-",        "  gap = least of A − greatest of B"},
    {"sat-",        "  best = max(best, gap)"},
    {"axis-apart",  "if best > 0: apart"},
    {"axis-least",  "else: depth = −best, along its n"}});

constexpr std::array clip_code = std::to_array<CodeLine>({
    {"clip-reference", "reference = the face squarest to n"},
    {"clip-incident",  "polygon = the other's face most against it"},
    {"clip-plane",     "for each side of the reference:"},
    {"clip-plane",     "  cut off the polygon beyond that side"},
    {"clip-patch",     "each corner left is a point of the patch"}});

constexpr std::array manifold_code = std::to_array<CodeLine>({
    {"manifold-edge",   "if n leans into a neighbour: correct it"},
    {"manifold-reuse",  "if the pair has barely moved:"},
    {"manifold-reuse",  "  measure the old points again; done"},
    {"manifold-update", "for each new point:"},
    {"manifold-update", "  if an old one is near: take its impulse"},
    {"manifold-update", "drop the points that parted or slid"},
    {"manifold-update", "keep the deepest, and three that span most"}});

constexpr std::array midphase_code = std::to_array<CodeLine>({
    {"",                "visit(node), from the root:"},
    {"midphase-",       "  gap = from its box to the other shape's"},
    {"midphase-prune",  "  if gap > limit: return"},
    {"midphase-leaf",   "  if it is a leaf: test its part exactly"},
    {"midphase-branch", "  else: visit both children"},
    {"parts-left",      "the nearest or deepest part answers"}});

constexpr std::array advancement_code = std::to_array<CodeLine>({
    {"",             "t = 0; repeat:"},
    {"advance-",     "  gap = distance(A at t, B at t)"},
    {"advance-hit",  "  if gap ≈ target: impact at t"},
    {"advance-on",   "  speed = the fastest any point can close"},
    {"advance-on",   "  t = t + (gap − target) / speed"},
    {"advance-miss", "  if t is past the step: no impact"}});

constexpr std::array query_code = std::to_array<CodeLine>({
    {"query-start",       "reach = the query's length"},
    {"query-tree",        "for each tree node within reach:"},
    {"query-bounds",      "  for each body whose box is within reach:"},
    {"query-pre-filter",  "    response = filters; if none: skip"},
    {"query-exact",       "    hit = exact test; if none: skip"},
    {"query-post-filter", "    response = post-filter(hit)"},
    {"query-record",      "    if block: keep it; reach = its distance"},
    {"query-record",      "    if touch: add it to the touches"},
    {"query-result",      "return the block, and touches within reach"}});

constexpr std::array insertion_code = std::to_array<CodeLine>({
    {"leaf-box",     "box = the body's, padded if it moves"},
    {"leaf-remove",  "take its old leaf out"},
    {"leaf-descend", "from the root, until at a leaf:"},
    {"leaf-descend", "  go to the nearer child"},
    {"leaf-join",    "put both under a new branch"},
    {"leaf-refit",   "refit the branches above"},
    {"leaf-done",    "search the trees for its pairs"}});

constexpr std::array pair_search_code = std::to_array<CodeLine>({
    {"search-start",  "test(p, q), from the top:"},
    {"search-prune",  "  if their boxes are apart: return"},
    {"search-report", "  if both are leaves: a candidate"},
    {"search-enter",  "  else: test their children"},
    {"search-done",   "cache those that the filters admit"}});

// The three steps of a world have one line for each phase, in order.
constexpr std::array rigid_step_code = std::to_array<CodeLine>({
    {"rigid-predict",     "v = v + h·gravity"},
    {"rigid-bounds",      "fit a box round each moved body"},
    {"rigid-broadphase",  "pairs = boxes that overlap"},
    {"rigid-narrowphase", "contacts = each pair's test"},
    {"rigid-solve",       "change v until no contact closes"},
    {"rigid-integrate",   "x = x + h·v"}});

constexpr std::array cloth_step_code = std::to_array<CodeLine>({
    {"cloth-predict",     "q = where each node is heading"},
    {"cloth-bounds",      "refit the trees round x to q"},
    {"cloth-broadphase",  "pair the root with other bodies"},
    {"cloth-narrowphase", "list the nodes near each"},
    {"cloth-solve",       "move q: links, then contacts"},
    {"cloth-integrate",   "x = q"}});

constexpr std::array solid_step_code = std::to_array<CodeLine>({
    {"solid-predict",     "initialise: keep v, clear contacts"},
    {"solid-bounds",      "predict: q = x + h·v; refit trees"},
    {"solid-broadphase",  "detect: pair with other bodies,"},
    {"solid-narrowphase", "  and list what may touch"},
    {"solid-solve",       "solve: v balances stress, contacts"},
    {"solid-integrate",   "integrate: x = x + h·v"}});
// clang-format on

constexpr std::array all_listings = std::to_array<Listing>({{"Closed form", formula_code},
                                                            {"GJK", gjk_code},
                                                            {"Boolean GJK", boolean_gjk_code},
                                                            {"EPA", epa_code},
                                                            {"Refining", refine_code},
                                                            {"MPR", mpr_code},
                                                            {"Separating axis test", sat_code},
                                                            {"Clipping", clip_code},
                                                            {"Manifold", manifold_code},
                                                            {"Midphase", midphase_code},
                                                            {"Conservative advancement", advancement_code},
                                                            {"Scene query", query_code},
                                                            {"Insertion", insertion_code},
                                                            {"Pair search", pair_search_code},
                                                            {"One step", rigid_step_code},
                                                            {"One step of cloth", cloth_step_code},
                                                            {"One step of a solid", solid_step_code}});

Figure count_figure(const char* name, std::size_t count) {
    return {name, static_cast<Real>(count), false};
}

}  // namespace

bool CodeLine::ran_in(std::string_view step_label) const {
    return label.ends_with('-') ? step_label.starts_with(label) : !label.empty() && label == step_label;
}

std::span<const Listing> listings() {
    return all_listings;
}

const Listing* CodePlace::listing() const {
    const auto found = std::ranges::find_if(all_listings, [&](const Listing& listing) {
        return std::ranges::any_of(listing.lines, [&](const CodeLine& line) { return line.ran_in(label); });
    });
    return found != all_listings.end() ? &*found : nullptr;
}

std::string CodePlace::text_of(const CodeLine& line) const {
    std::string text(line.text);
    if (const std::size_t slot = text.find(radii_slot); slot != std::string::npos)
        text.replace(slot, radii_slot.size(), on_cores ? " − radii" : "");
    return text;
}

CodePlace code_place(const Step& step) {
    return {step.line, step.variables, step.on_cores};
}

CodePlace code_place(const QueryStory& story, std::size_t step) {
    constexpr std::array<std::string_view, query_stage_count> stage_labels{
        "query-tree", "query-bounds", "query-pre-filter", "query-exact", "query-post-filter", "query-record"};
    const QueryEvent* event = story.event(step);
    CodePlace place{event != nullptr ? stage_labels[static_cast<std::size_t>(event->stage)]
                    : step == 0      ? "query-start"
                                     : "query-result"};
    if (story.query().is_cast()) place.variables.push_back({"reach", story.reach(step)});
    if (event != nullptr && event->hit && story.query().is_cast())
        place.variables.push_back({"hit", event->hit->distance});
    return place;
}

CodePlace phase_code_place(const Session& session) {
    const std::optional<Phase> phase = session.cursor().phase;
    if (!phase) return {};
    const std::vector<SoftBodyDescription>& soft = session.scene().soft_bodies;
    const auto& code = soft.empty()                                 ? rigid_step_code
                       : soft[0].model == SoftModel::finite_element ? solid_step_code
                                                                    : cloth_step_code;
    CodePlace place{code[static_cast<std::size_t>(*phase)].label};
    const PhaseCounts& counts = session.world().counts();
    place.variables.push_back({"h", session.world().settings().time_step, false});
    if (*phase >= Phase::broadphase) place.variables.push_back(count_figure("pairs", counts.pairs));
    if (*phase >= Phase::narrowphase) place.variables.push_back(count_figure("contacts", counts.contacts));
    return place;
}

}  // namespace narrowscope
