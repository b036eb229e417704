// Lines, arrows and points, of constant width on screen.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 stroke_colour;
layout(location = 3) in vec2 width_and_kind;

out vec2 pixel;
flat out vec4 colour;
flat out vec3 form;

void main() {
    float radius = 0.5 * pixel_scale * width_and_kind.x;
    float kind = width_and_kind.y;
    float pad = kind == 2.0 || kind == 3.0 ? 1.5 * radius + 3.0 * pixel_scale : radius;
    StrokeCorner corner = stroke_corner(from, to, pad + 1.0, kind == 4.0 ? 0.008 : 0.004, gl_VertexID);
    gl_Position = corner.position;
    pixel = corner.pixel;
    // Contacts always lie between two solids, so points and arrows stay stronger than lines when hidden.
    colour = vec4(stroke_colour.rgb, stroke_colour.a * (!hidden ? 1.0 : kind >= 2.0 ? 0.7 : 0.28));
    form = vec3(corner.span, radius, kind);
}
