// Lays the picture from the air over the picture from the water, with a meniscus between them.
#include "pool/waterline.glsl"

uniform sampler2D u_air;

in vec2 v_uv;
out vec4 frag_color;

const vec3 MENISCUS = vec3(0.012, 0.05, 0.06);
const float MENISCUS_OPACITY = 0.95;
const float THREAD_GAIN = 2.5;
// Half widths, in radii of the dome.
const float MENISCUS_WIDTH = 0.008;
const float FILM_WIDTH = 0.07;
// In picture heights.
const float FILM_SHIFT = 0.05;

void main() {
    float depth = dome_depth(v_uv);
    // The film of water that climbs the glass is a lens, and drags the picture down with it.
    float film = exp(-square(depth / FILM_WIDTH));
    vec3 air = textureLod(u_air, v_uv + vec2(0.0, FILM_SHIFT * film), 0.0).rgb;
    float meniscus = MENISCUS_OPACITY * exp(-square(depth / MENISCUS_WIDTH));
    // Its upper edge gathers the light of the court into a thread.
    air *= 1.0 + THREAD_GAIN * exp(-square(depth / MENISCUS_WIDTH + 1.7) * 4.0);
    frag_color = vec4(mix(air, MENISCUS, meniscus), 1.0 - wet_share(depth));
}
