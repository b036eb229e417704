// Lines, arrows and points, of constant width on screen.
uniform usamplerBuffer strokes;  // Two texels each: see Stroke in app/render/batches.hpp.

out vec2 pixel;
flat out vec4 colour;
flat out vec3 form;

void main() {
    uvec4 first = texelFetch(strokes, gl_VertexID / 6 * 2);
    uvec4 second = texelFetch(strokes, gl_VertexID / 6 * 2 + 1);
    vec3 from = uintBitsToFloat(first.xyz);
    vec3 to = uintBitsToFloat(second.xyz);
    vec4 stroke_colour = vec4((uvec4(first.w) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
    float radius = 0.5 * pixel_scale * float(second.w & 65535u) / 256.0;
    float kind = float(second.w >> 16u);
    float pad = kind == 2.0 || kind == 3.0 ? 1.5 * radius + 3.0 * pixel_scale : radius;
    StrokeCorner corner = stroke_corner(from, to, pad + 1.0, kind == 4.0 ? 0.008 : 0.004, gl_VertexID);
    gl_Position = corner.position;
    pixel = corner.pixel;
    // Contacts always lie between two solids, so points and arrows stay stronger than lines when hidden.
    colour = vec4(stroke_colour.rgb, stroke_colour.a * (!hidden ? 1.0 : kind >= 2.0 ? 0.7 : 0.28));
    form = vec3(corner.span, radius, kind);
}
