// The edges of instances of one model, as strokes.
layout(location = 0) in vec4 from;
layout(location = 1) in vec4 to;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 scale;
layout(location = 6) in vec4 instance_edge;

out vec2 pixel;
flat out vec4 colour;
flat out vec3 form;

void main() {
    float radius = pixel_scale * (instance_edge.a > 0.9 ? 1.0 : 0.55);
    StrokeCorner corner = stroke_corner(place(from, scale, rotation, position), place(to, scale, rotation, position),
                                        radius + 0.5, 0.002, gl_VertexID);
    gl_Position = corner.position;
    pixel = corner.pixel;
    colour = instance_edge;
    form = vec3(corner.span, radius, 0.0);
}
