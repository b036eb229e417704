// A sun with shadows, a light at the eye and a sky, on both sides of a surface.
in vec3 surface;
in vec3 surface_normal;
flat in vec4 colour;
flat in vec4 edge;

out vec4 result;

void main() {
    vec3 to_eye = orthographic ? eye : normalize(eye - surface);
    vec3 normal = normalize(gl_FrontFacing ? surface_normal : -surface_normal);
    float facing = abs(dot(normal, to_eye));
    float sun = max(dot(normal, light_direction), 0.0) * sunlight(surface, normal);
    float gleam = pow(max(dot(normal, normalize(light_direction + to_eye)), 0.0), 48.0);
    vec3 lit = colour.rgb * (0.50 + 0.10 * dot(normal, up) + 0.22 * facing + 0.32 * sun) + 0.10 * gleam * sun;

    // A round surface has no edge at its outline, so draw one where it turns away from the eye.
    float pixels_from_outline = 0.5 * facing / max(fwidth(facing), 1e-6);
    float width = pixel_scale * (edge.a > 0.9 ? 2.0 : 1.0);
    float outline = edge.a * clamp(width + 0.5 - pixels_from_outline, 0.0, 1.0);
    result = vec4(mix(lit, edge.rgb, outline), max(colour.a, outline) * (hidden ? 0.35 : 1.0));
}
