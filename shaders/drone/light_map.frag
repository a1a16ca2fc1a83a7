// Light is linear in its sources, so the four baked layers are decoded, dimmed apart and added up.
#include "drone/constants.glsl"

uniform sampler2D u_day_direct;
uniform sampler2D u_day_bounce;
uniform sampler2D u_lamps_direct;
uniform sampler2D u_lamps_bounce;
uniform vec3 u_gains[4];
uniform vec3 u_least;

out vec4 frag_color;

vec3 decoded(sampler2D layer) {
    vec3 root = texelFetch(layer, ivec2(gl_FragCoord.xy), 0).rgb * (255.0 / 256.0);
    return LIGHT_KNEE * root * root / (1.0 - root * root);
}

void main() {
    vec3 day = u_gains[0] * decoded(u_day_direct) + u_gains[1] * decoded(u_day_bounce);
    vec3 lamps = u_gains[2] * decoded(u_lamps_direct) + u_gains[3] * decoded(u_lamps_bounce);
    frag_color = vec4(max(day + lamps, u_least), 1.0);
}
