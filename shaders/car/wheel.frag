// The tyre or the brake DISC. A wheel turns about its own Z, and its outer face is at z = 0.
#include "car/light.glsl"
#include "car/masks.glsl"

uniform sampler2D u_lettering;
// How far the wheel turns while the shutter is open. Its patterns blur as they would under so wide a pixel.
uniform float u_sweep_rad;

const float RUBBER_ALBEDO = 0.016;
const float LETTERING_ALBEDO = 0.16;
const float LETTERING_RADIUS_M = 0.316;
// Of the dressed sidewall and of the worn tread, and the radii between which one turns into the other.
const vec2 RUBBER_ROUGHNESS = vec2(0.46, 0.72);
const vec2 SHOULDER_M = vec2(0.334, 0.35);
const float TREAD_BLOCKS = 56.0;
const float SERRATIONS = 240.0;
const float GROOVE_DEPTH_M = 0.0025;
const float LETTER_HEIGHT_M = 0.0007;

// 1 in the slanted grooves that cross the tread and bite into its shoulder. Those that run round it are modelled.
float grooves(float radius, float turns, float pixel_m) {
    float block_m = TAU * radius / TREAD_BLOCKS;
    float to_groove = (fract(turns * TREAD_BLOCKS + 9.0 * abs(v_local.z + 0.135)) - 0.5) * block_m;
    float groove = band_limited(line_cover(to_groove, 0.0025, max(pixel_m, 0.002)), 0.13, pixel_m / block_m);
    return groove * ease(SHOULDER_M.x, SHOULDER_M.x + 0.004, radius);
}

// The maker's name, twice round the sidewall.
float lettering(float radius, float turns, float pixel_m) {
    const float SCALE = 3.0;
    float along_m = (0.5 - fract(2.0 * turns + 0.1)) * PI * LETTERING_RADIUS_M;
    vec2 from_center = vec2(0.55 * along_m, radius - LETTERING_RADIUS_M);
    float to_stroke = chart(u_lettering, from_center * SCALE + 0.5 * LETTERING_SIZE_M).r / SCALE;
    return line_cover(to_stroke, 0.0022, max(pixel_m, 0.001)) * ease(0.03, 0.01, pixel_m);
}

Surface tyre(Light light, float radius, float turns, float pixel_m) {
    float groove = grooves(radius, turns, pixel_m);
    float letter = lettering(radius, turns, pixel_m);
    float worn = ease(SHOULDER_M.x, SHOULDER_M.y, radius);
    Surface rubber = surface_at(light, vec3(RUBBER_ALBEDO), mix(RUBBER_ROUGHNESS.x, RUBBER_ROUGHNESS.y, worn));
#if FINE
    // A band of fine ribs, which is matte, lies between the names.
    float between_names = step(0.24, abs(fract(2.0 * turns + 0.1) - 0.5));
    float band = line_cover(radius - LETTERING_RADIUS_M, 0.009, pixel_m) * between_names;
    float ribs = band_limited(sin(TAU * SERRATIONS * turns), 0.0, pixel_m * SERRATIONS / (TAU * radius));
    rubber.roughness += 0.25 * band;
    rubber.occlusion *= 1.0 - band * (0.3 + 0.3 * ribs);
    float height_m = LETTER_HEIGHT_M * letter - GROOVE_DEPTH_M * groove;
    rubber.normal = unit(rubber.normal - surface_gradient(height_m, rubber.normal));
#endif
    rubber.color = mix(rubber.color * (1.0 + 0.5 * worn) * (1.0 - groove), vec3(LETTERING_ALBEDO), letter);
    rubber.occlusion *= 1.0 - 0.85 * groove;
    return rubber;
}

// Turned steel, scored in rings by its pads and drilled in spirals. The rings gather the light into two lobes.
Surface disc(Light light, float radius, float turns, float pixel_m) {
    float ring = radius * 48.0;
    vec2 to_hole = vec2(fract(ring) - 0.5, (fract(turns * 18.0 + floor(ring) * 0.2) - 0.5) * radius * 17.0);
    float solid = band_limited(smoothstep(0.15, 0.21, length(to_hole)), 0.95, pixel_m * 60.0);
    float scores = band_limited(value_noise(vec2(radius * 700.0, 0.0), 1u), 0.5, pixel_size_m() * 250.0);
    vec3 outwards = unit(surface_gradient(radius, light.normal));
    float lobes = square(square(dot(outwards, unit(light.to_eye + light.to_key + vec3(0.0, 1.0, 0.0)))));
    Surface steel = surface_at(light, vec3(0.09 + 0.12 * scores + 0.75 * lobes) * solid, 0.42);
    steel.metal = 1.0;
    return steel;
}

void main() {
    vec3 normal = unit(v_normal);
    Light light = light_at(normal, normal, v_data.x);
    float radius = length(v_local.xy) + 1e-6;
    float turns = atan(v_local.y, v_local.x + 1e-7) / TAU;
    float pixel_m = 0.75 * pixel_size_m() + u_sweep_rad * radius;
#if DISC
    Surface surface = disc(light, radius, turns, pixel_m);
#else
    Surface surface = tyre(light, radius, turns, pixel_m);
#endif
    frag_color = vec4(faded(shade(light, surface)), 1.0);
}
