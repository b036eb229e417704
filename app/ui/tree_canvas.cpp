#include "app/ui/tree_canvas.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// The most room that a leaf is given, in pixels at a scale of 1.
constexpr float widest_tree_column = 84;

struct TreePainter {
    Ui& ui;
    const TreeDiagram& diagram;
    bool fixed;
    ImRect area;
    ImVec2 origin;  ///< Of column 0 and depth 0.
    ImVec2 pitch;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::vector<ImRect> labels{};

    [[nodiscard]] ImVec2 at(float column, int depth) const {
        return origin + ImVec2{column, static_cast<float>(depth)} * pitch;
    }
    [[nodiscard]] ImVec2 at(NodeIndex node) const { return at(diagram.place(node).column, diagram.place(node).depth); }
    [[nodiscard]] float radius() const {
        return std::clamp(0.36F * std::min(pitch.x, pitch.y), 2 * ui.theme.scale, 5 * ui.theme.scale);
    }
    [[nodiscard]] bool shows(TreeNode node) const { return node.fixed == fixed && diagram.has(node.index); }

    void draw_node(NodeIndex node, float size, Colour colour) const {
        if (diagram.tree().node(node).is_leaf())
            canvas.AddRectFilled(at(node) - ImVec2{size, size}, at(node) + ImVec2{size, size}, packed(colour),
                                 size / 3);
        else
            canvas.AddCircleFilled(at(node), size, packed(colour), 12);
    }

    /// Under a leaf, unless an earlier label is in the way.
    void draw_name(NodeIndex leaf, Colour colour) {
        if (!diagram.tree().node(leaf).is_leaf()) return;
        const std::string name = ui.session.name_of(object_of_leaf(ui.session.live(), diagram.tree(), leaf));
        const ImVec2 size{std::min(text_size(name).x, ui.theme.px(widest_tree_column - 4)), ImGui::GetFontSize()};
        ImVec2 corner = ImFloor(at(leaf) + ImVec2{-size.x / 2, radius() + ui.theme.px(2)});
        if (!area.Contains(at(leaf))) return;
        corner.x = std::max(area.Min.x, std::min(corner.x, area.Max.x - size.x));
        const ImRect box{corner - ImVec2{2, 0}, corner + size + ImVec2{2, 0}};
        if (std::ranges::any_of(labels, [&](const ImRect& other) { return other.Overlaps(box); })) return;
        labels.push_back(box);
        draw_fitted_text(corner, size.x + 1, name, colour);
    }

    /// Wherever they cover no node.
    void draw_other_names(std::span<const NodeIndex> drawn) {
        for (const NodeIndex node : drawn)
            labels.emplace_back(at(node) - ImVec2{radius(), radius()}, at(node) + ImVec2{radius(), radius()});
        for (const NodeIndex node : drawn)
            draw_name(node, ui.theme.muted);
    }

    /// Draws what is in view and wide enough to see, and returns those nodes.
    [[nodiscard]] std::vector<NodeIndex> draw_tree(std::span<const TreeNode> pruned) const {
        const Theme& theme = ui.theme;
        std::vector<std::pair<NodeIndex, Colour>> nodes;
        NodeIndex dimmed = no_node;
        diagram.tree().walk([&](NodeIndex node, int depth) {
            const TreePlace& place = diagram.place(node);
            const DynamicTree::Node& contents = diagram.tree().node(node);
            if (!diagram.holds(dimmed, node) && std::ranges::find(pruned, TreeNode{fixed, node}) != pruned.end())
                dimmed = node;
            const double opacity = diagram.holds(dimmed, node) ? 0.25 : 1;
            if (contents.parent != no_node)
                canvas.AddLine(at(contents.parent), at(node), packed(theme.muted.with_alpha(0.55 * opacity)),
                               theme.scale);

            const ImVec2 left = at(static_cast<float>(place.first_leaf) - 0.5F, place.deepest);
            const ImVec2 right = at(static_cast<float>(place.last_leaf) + 0.5F, place.deepest);
            if (right.x < area.Min.x || left.x > area.Max.x) return false;
            Colour colour = theme.legible(palette::depth_ramp(depth / std::max(1.0, diagram.height() - 1.0)));
            if (contents.is_leaf())
                colour =
                    theme.legible(body_colour(ui.session, object_of_leaf(ui.session.live(), diagram.tree(), node)));
            nodes.emplace_back(node, colour.with_alpha(opacity));
            const bool wedge = !contents.is_leaf() && pitch.x < theme.px(5) && right.x - left.x < theme.px(22);
            if (wedge) canvas.AddTriangleFilled(at(node), right, left, packed(colour.with_alpha(0.4 * opacity)));
            return !wedge;
        });
        std::vector<NodeIndex> drawn;
        for (const auto& [node, colour] : nodes) {
            draw_node(node, diagram.tree().node(node).is_leaf() ? radius() : 0.8F * radius(), colour);
            drawn.push_back(node);
        }
        return drawn;
    }

    void draw_emphasis(const TreeEmphasis& emphasis) {
        const Theme& theme = ui.theme;
        for (const TreeMark& mark : emphasis.marks) {
            if (!shows(mark.node)) continue;
            const NodeIndex node = mark.node.index;
            const Colour colour = theme.legible(mark.colour);
            if (const NodeIndex parent = diagram.tree().node(node).parent; parent != no_node)
                canvas.AddLine(at(parent), at(node), packed(colour), 2 * theme.scale);
            draw_node(node, radius() + theme.px(5), colour.with_alpha(0.25));
            draw_node(node, radius() + theme.px(1), colour);
            draw_name(node, colour);
        }
        for (const TreeNode& node : emphasis.pruned) {
            if (!shows(node)) continue;
            for (const float slope : {-1.0F, 1.0F}) {
                const ImVec2 arm = ImVec2{1, slope} * (radius() + theme.px(3));
                canvas.AddLine(at(node.index) - arm, at(node.index) + arm, packed(theme.legible(palette::penetration)),
                               2 * theme.scale);
            }
        }
    }

    [[nodiscard]] NodeIndex nearest_to_mouse(std::span<const NodeIndex> drawn) const {
        NodeIndex nearest = no_node;
        float least = ui.theme.px(12) * ui.theme.px(12);
        for (const NodeIndex node : drawn) {
            const float squared = ImLengthSqr(at(node) - ImGui::GetMousePos());
            if (squared >= least) continue;
            least = squared;
            nearest = node;
        }
        return nearest;
    }
};

void draw_tree_caption(const Ui& ui, const TreeDiagram& diagram, bool fixed, const ImRect& area) {
    const char* title = fixed ? "Fixed tree" : "Moving tree";
    const ImVec2 corner = area.Min + ImVec2{ui.theme.px(8), ui.theme.px(5)};
    draw_text(corner, title, ui.theme.text);
    const float indent = text_size(title).x + ui.theme.px(10);
    const std::string figures =
        diagram.tree().empty()
            ? (fixed ? "nothing has settled" : "nothing is moving")
            : fmt::format("{} · height {} · cost {}", counted(diagram.tree().leaf_count(), "leaf", "leaves"),
                          diagram.height(), area_text(diagram.cost()));
    draw_fitted_text(corner + ImVec2{indent, 0}, area.GetWidth() - indent - ui.theme.px(12), figures, ui.theme.muted);
}

}  // namespace

void TreeCanvas::navigate(const ImRect& area, float widest_zoom) {
    const ImGuiIO& io = ImGui::GetIO();
    const float before = zoom_;
    const bool wheeled = ImGui::IsItemHovered() && io.MouseWheel != 0;
    zoom_ = std::clamp(wheeled ? zoom_ * std::exp2(io.MouseWheel / 2) : zoom_, 1.0F, widest_zoom);
    if (wheeled) middle_ += (io.MousePos.x - area.GetCenter().x) / area.GetWidth() * (1 / before - 1 / zoom_);
    if (ImGui::IsItemActive()) middle_ -= io.MouseDelta.x / (area.GetWidth() * zoom_);
    middle_ = std::clamp(middle_, 0.5F / zoom_, 1 - 0.5F / zoom_);
}

NodeIndex TreeCanvas::show(Ui& ui, const TreeDiagram& diagram, bool fixed, const TreeEmphasis& emphasis, ImVec2 size) {
    const Theme& theme = ui.theme;
    const FontScope font(theme.fonts.small);
    const char* name = fixed ? "tree/fixed" : "tree/moving";
    ImGui::InvisibleButton(name, ImMax(size, ImVec2{theme.px(60), theme.px(60)}));
    name_item(ui, name);
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, packed(theme.raised.with_alpha(0.55)), theme.px(5));
    draw_tree_caption(ui, diagram, fixed, area);
    if (diagram.tree().empty()) return no_node;

    const ImRect plot{area.Min + ImVec2{theme.px(14), theme.px(34)}, area.Max - ImVec2{theme.px(14), theme.px(24)}};
    const auto leaves = static_cast<float>(diagram.tree().leaf_count());
    const float fitted = std::min(plot.GetWidth() / leaves, theme.px(widest_tree_column));
    if (emphasis.follow && !emphasis.marks.empty()) {
        if (const TreeNode node = emphasis.marks.front().node; node.fixed == fixed && diagram.has(node.index)) {
            // In a crowded tree, zoom until the node and its neighbours can be told apart.
            const TreePlace& place = diagram.place(node.index);
            if (fitted < theme.px(8)) zoom_ = leaves / std::max(48.0F, 4 * static_cast<float>(place.leaves()));
            middle_ = (place.column + 0.5F) / leaves;
        }
    }
    navigate(plot, std::max(1.0F, theme.px(widest_tree_column) / fitted));

    const ImVec2 pitch{
        fitted * zoom_,
        std::min(theme.px(44), plot.GetHeight() / static_cast<float>(std::max(1, diagram.height() - 1)))};
    TreePainter painter{
        ui, diagram, fixed, area, {plot.GetCenter().x - (middle_ * leaves - 0.5F) * pitch.x, plot.Min.y}, pitch};
    ImGui::PushClipRect(area.Min, area.Max, true);
    const std::vector<NodeIndex> drawn = painter.draw_tree(emphasis.pruned);
    painter.draw_emphasis(emphasis);
    if (pitch.x >= theme.px(20)) painter.draw_other_names(drawn);
    ImGui::PopClipRect();

    if (ImGui::GetMousePos().y < area.Min.y + theme.px(22))
        tooltip("Height is the number of levels. Cost is the summed surface area of the branches: the lower, the fewer "
                "boxes a search meets. Branches that hold a plane are left out.");
    return ImGui::IsItemHovered() ? painter.nearest_to_mouse(drawn) : no_node;
}

}  // namespace narrowscope::ui
