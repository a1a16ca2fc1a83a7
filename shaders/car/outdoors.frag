// The skyline, on a ring far outside the glass wall.
#include "car/surface.glsl"
#include "car/circuits.glsl"

uniform sampler2D u_skyline;

void main() {
    // The texture repeats sideways, but must not upwards.
    vec2 uv = vec2(v_uv.x, clamp(v_uv.y, 0.01, 0.99));
    // The floor's fade goes by where the ray leaves the hall, which is about this share of the way.
    const float WINDOW_SHARE = 0.17;
    float fade = exp(-u_fade * WINDOW_SHARE * abs(v_position.y));
    frag_color = vec4(texture(u_skyline, uv).rgb * u_circuits[OUTDOORS] * fade, 1.0);
}
