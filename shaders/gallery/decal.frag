// Multiplies the wall: the shadow under a frame or behind a column, or the glow round a sconce.
#include "include/math.glsl"
#include "gallery/varyings.glsl"

uniform float u_glow;

out vec4 frag_color;

// In the order of `Decal` in `museum/furnish.rs`.
const vec3 FACTORS[4] = vec3[](vec3(0.3, 0.28, 0.3), vec3(0.45), vec3(3.2, 2.5, 1.5), vec3(16.0, 6.0, 1.3));
const vec2 PENUMBRA_M[2] = vec2[](vec2(0.3), vec2(0.55, 0.4));

void main() {
    int kind = int(v_variant + 0.5);
    vec2 q = v_uv * 2.0 - 1.0;
    vec2 inside = smoothstep(0.0, 1.0, (1.0 - abs(q)) * v_finish.xy / PENUMBRA_M[min(kind, 1)]);
    float halo = max(1.0 - dot(q, q), 0.0);
    float strength = kind < 2 ? inside.x * inside.y : halo * halo * (0.4 + 0.6 * halo) * u_glow;
    frag_color = vec4(mix(vec3(1.0), FACTORS[kind], strength), 1.0);
}
