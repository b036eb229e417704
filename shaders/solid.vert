// Instances of one model.
layout(location = 0) in vec4 point;
layout(location = 1) in vec3 point_normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 scale;
layout(location = 5) in vec4 instance_colour;
layout(location = 6) in vec4 instance_edge;

uniform bool from_light;

out vec3 surface;
out vec3 surface_normal;
flat out vec4 colour;
flat out vec4 edge;

void main() {
    surface = place(point, scale, rotation, position);
    vec3 proportions = scale.xyz / max(max(abs(scale.x), abs(scale.y)), abs(scale.z));
    surface_normal = normalize(rotate(rotation, point_normal * proportions.yzx * proportions.zxy));
    colour = instance_colour;
    edge = instance_edge;
    gl_Position = (from_light ? to_light : projection * view) * vec4(surface, 1.0);
}
