// Goes in front of every shader. Space is the world's, moved and scaled so that the camera's target is the origin and
// the eye is one unit away: single precision then serves scenes of any size and place.
uniform mat4 view;
uniform mat4 projection;
uniform mat4 to_light;
uniform vec3 eye;
uniform bool orthographic;
uniform vec3 up;
uniform vec3 light_direction;  // Towards the light.
uniform vec2 view_size;        // Pixels.
uniform float pixel_scale;     // Pixels per pixel at a UI scale of 1.
uniform float shadow_texel;    // Its side as a share of the shadow map; 0 without shadows.
uniform float shadow_offset;   // How far to step off a surface so that it does not shade itself.
uniform sampler2DShadow shadow_map;
uniform bool hidden;  // This pass draws, faintly, the parts that solids hide.

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// A model's point carries in w which end of a capsule it belongs to; `scale.w` pulls the two ends apart.
vec3 place(vec4 point, vec4 scale, vec4 rotation, vec3 position) {
    return position + rotate(rotation, point.xyz * scale.xyz + vec3(0.0, point.w * scale.w, 0.0));
}

// 1 in full light, 0 in shadow.
float sunlight(vec3 position, vec3 normal) {
    if (shadow_texel == 0.0) return 1.0;
    vec3 at = (to_light * vec4(position + shadow_offset * normal, 1.0)).xyz;
    float inside = 1.0 - smoothstep(0.9, 1.0, max(abs(at.x), abs(at.y)));
    at = vec3(0.5 * at.xy + 0.5, min(0.5 * at.z + 0.5, 1.0));
    vec3 spread = vec3(0.5, 0.5, 0.0) * shadow_texel;
    float lit = 0.5 * (texture(shadow_map, at + spread) + texture(shadow_map, at - spread));
    return mix(1.0, lit, inside);
}

// A point in clip space, brought towards the eye by that share of its distance.
vec4 pulled(vec3 point, float pull) {
    vec3 seen = (view * vec4(point, 1.0)).xyz;
    return projection * vec4(orthographic ? seen + vec3(0.0, 0.0, pull) : seen * (1.0 - pull), 1.0);
}

struct StrokeCorner {
    vec4 position;
    vec2 pixel;  // Along the stroke from its start, and across it.
    float span;  // The stroke's length in pixels.
};

// One of the six corners of the two triangles that cover a segment and `pad` pixels around it.
// `pull` brings it towards the eye, by that share of its distance, in front of the surface that it lies on.
StrokeCorner stroke_corner(vec3 from, vec3 to, float pad, float pull, int vertex) {
    const vec2 corners[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));
    const float nearest = 0.0101;
    vec4 a = pulled(from, pull);
    vec4 b = pulled(to, pull);
    if (a.w < nearest && b.w < nearest) return StrokeCorner(vec4(2.0, 2.0, 2.0, 1.0), vec2(0.0), 0.0);
    if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
    if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));

    vec2 run = (b.xy / b.w - a.xy / a.w) * 0.5 * view_size;
    float span = length(run);
    vec2 along = span > 1e-3 ? run / span : vec2(1.0, 0.0);
    vec2 corner = corners[vertex % 6];
    vec2 offset = pad * vec2(2.0 * corner.x - 1.0, corner.y);
    vec3 end = corner.x == 0.0 ? a.xyz / a.w : b.xyz / b.w;
    end.xy += (offset.x * along + offset.y * vec2(-along.y, along.x)) * 2.0 / view_size;
    return StrokeCorner(vec4(end, 1.0), offset + vec2(corner.x * span, 0.0), span);
}
