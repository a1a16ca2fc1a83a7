// A lamp's light on the ground in alpha, and the way to the lamp weighed by it. Many blend to their mean.
#include "include/math.glsl"

// The light has halved this far from the lamp.
const float CORE_M = 4.0;

in vec3 v_to_lamp;
in vec2 v_offset;
flat in float v_brightness;
out vec4 frag_color;

void main() {
    float window = square(saturate(1.0 - dot(v_offset, v_offset)));
    float light = v_brightness * window / (1.0 + dot(v_to_lamp.xz, v_to_lamp.xz) / square(CORE_M));
    frag_color = vec4(v_to_lamp, 1.0) * light;
}
