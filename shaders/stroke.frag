// Smooths a stroke by its distance in pixels, so that lines need no multisampling.
in vec2 pixel;
flat in vec4 colour;
flat in vec3 form;  // Length, radius and kind: 0 line, 1 dashed, 2 arrow, 3 dashed arrow, 4 point.

out vec4 result;

void main() {
    float span = form.x;
    float radius = form.y;
    float kind = form.z;
    bool arrow = kind == 2.0 || kind == 3.0;
    float head = arrow ? min(3.6 * radius + 7.2 * pixel_scale, 0.7 * span) : 0.0;

    float outside = length(vec2(pixel.x - clamp(pixel.x, 0.0, span - head), pixel.y)) - radius;
    if (kind == 1.0 || kind == 3.0) {
        float period = 10.0 * pixel_scale;
        outside = max(outside, abs(mod(pixel.x + 0.2 * period, period) - 0.5 * period) - 0.3 * period);
    }
    if (arrow) {
        float behind_tip = span - pixel.x;
        outside = min(outside, max(behind_tip - head, 0.92 * abs(pixel.y) - 0.38 * behind_tip));
    }
    float rim = kind == 4.0 && radius > 2.2 * pixel_scale ? clamp(outside + pixel_scale + 0.5, 0.0, 1.0) : 0.0;
    result = vec4(colour.rgb * (1.0 - 0.7 * rim), colour.a * clamp(0.5 - outside, 0.0, 1.0));
}
