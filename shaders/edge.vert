// The edges of instances of one model, as strokes.
layout(location = 0) in vec4 from;
layout(location = 1) in vec4 to;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 scale;
layout(location = 6) in vec4 instance_edge;

uniform bool crowded;  // So many edges that thick ones would hide the faces.

out vec2 pixel;
flat out vec4 colour;
flat out vec3 form;

void main() {
    float radius = pixel_scale * (crowded ? 0.35 : instance_edge.a > 0.9 ? 1.0 : 0.55);
    StrokeCorner corner = stroke_corner(place(from, scale, rotation, position), place(to, scale, rotation, position),
                                        radius + 0.5, 0.002, gl_VertexID);
    gl_Position = corner.position;
    pixel = corner.pixel;
    colour = vec4(instance_edge.rgb, instance_edge.a * (hidden ? 0.3 : 1.0));
    form = vec3(corner.span, radius, 0.0);
}
