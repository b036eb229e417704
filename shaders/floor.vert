// The square of a plane that lies around the camera's target.
uniform vec3 centre;
uniform mat3 axes;
uniform float reach;

out vec2 spot;  // In the plane, from its centre.

void main() {
    spot = reach * (2.0 * vec2(gl_VertexID >> 1, gl_VertexID & 1) - 1.0);
    gl_Position = projection * view * vec4(centre + axes * vec3(spot.x, 0.0, spot.y), 1.0);
}
