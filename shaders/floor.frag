// A gridded plane that takes shadows and fades with distance.
uniform vec3 centre;
uniform mat3 axes;
uniform float reach;
uniform vec3 grid;  // The centre's place on the grid, in cells, and cells per unit.
uniform float fine_strength;
uniform vec4 fill;
uniform vec4 line_colour;

in vec2 spot;
out vec4 result;

// Lines one pixel wide that vanish before they crowd together.
float grid_lines(vec2 cells, vec2 cells_per_pixel) {
    vec2 pixels = abs(fract(cells + 0.5) - 0.5) / cells_per_pixel;
    vec2 lines = clamp(0.5 + 0.5 * pixel_scale - pixels, 0.0, 1.0) * clamp(1.0 - 5.0 * cells_per_pixel, 0.0, 1.0);
    return max(lines.x, lines.y);
}

void main() {
    vec2 cells = grid.xy + spot * grid.z;
    vec2 cells_per_pixel = vec2(length(vec2(dFdx(cells.x), dFdy(cells.x))), length(vec2(dFdx(cells.y), dFdy(cells.y))));
    float lines = line_colour.a * max(fine_strength * grid_lines(cells, cells_per_pixel),
                                      grid_lines(0.1 * cells, 0.1 * cells_per_pixel));
    float light = 0.66 + 0.34 * sunlight(centre + axes * vec3(spot.x, 0.0, spot.y), axes[1]);
    float opacity = mix(fill.a, 1.0, lines);
    vec3 colour = mix(fill.rgb * light, line_colour.rgb, lines / max(opacity, 1e-4));
    result = vec4(colour, opacity * (1.0 - smoothstep(0.15, 1.0, length(spot) / reach)));
}
