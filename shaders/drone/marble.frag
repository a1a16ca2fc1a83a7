// Marble (Perlin 1985): stripes whose phase is pushed about by octaves of noise.
// Alpha scales the roughness: the veins are duller than the polished stone.
#include "drone/perlin.glsl"
#include "include/math.glsl"

uniform int u_octaves;
uniform float u_turbulence;
uniform int u_seed;

in vec2 v_uv;
out vec4 frag_color;

// Lattice cells across and up the picture, in the first octave.
const vec2 CELLS = vec2(1.8, 1.1);
const float GAIN = 0.45;

void main() {
    float sum = 0.0, weight = 1.0;
    for (int octave = 0; octave < u_octaves; octave++) {
        sum += weight * perlin(v_uv * CELLS * float(1 << octave), uint(u_seed + octave));
        weight *= GAIN;
    }
    float n = 0.5 + u_turbulence * sum;
    float m = (1.0 + sin((v_uv.x + n / 2.0) * 50.0)) / 2.0;

    vec3 stone = mix(vec3(0.015, 0.13, 0.19), vec3(0.06, 0.38, 0.40), m);
    stone = mix(stone, vec3(0.55, 0.72, 0.64), power(m, 5.0));
    vec3 vein = mix(vec3(0.9, 0.6, 0.2), vec3(0.9, 0.85, 0.75), ease(0.4, 0.6, n));
    frag_color = vec4(mix(stone, vein, ease(0.93, 0.99, m)), 0.5 + 0.5 * m);
}
