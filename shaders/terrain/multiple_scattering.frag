// Light that has scattered twice or more, taken to be the same in all directions (Hillaire 2020, section 5.5).
#include "terrain/atmosphere.glsl"

const int DIRECTIONS = 128;

uniform vec2 u_viewport;
uniform int u_steps;
out vec4 frag_color;

// Along one ray: the sunlight that arrives after one bounce, and the share of an even glow that would.
void gather(float height_km, vec3 direction, vec3 sun, out vec3 arriving, out vec3 returned) {
    bool grounded = direction.y < horizon_mu(height_km);
    float length_km = grounded ? distance_to_ground(height_km, direction.y) : distance_to_space(height_km, direction.y);
    vec3 start = vec3(0.0, GROUND_KM + height_km, 0.0), transmittance = vec3(1.0);
    arriving = vec3(0.0);
    returned = vec3(0.0);
    for (int i = 0; i < u_steps; i++) {
        // The steps crowd at the end where the air is thickest.
        float u = (float(i) + 0.5) / float(u_steps);
        vec3 p = start + direction * length_km * (grounded ? u * (2.0 - u) : u * u);
        float radius = length(p), step_km = length_km * 2.0 * (grounded ? 1.0 - u : u) / float(u_steps);
        Air air = air_at(radius - GROUND_KM);
        vec3 passed = exp(-air.extinction * step_km);
        vec3 scattered = transmittance * (air.rayleigh + air.mie) * (1.0 - passed) / air.extinction;
        arriving += scattered * sunlight(radius - GROUND_KM, dot(p, sun) / radius) / (4.0 * PI);
        returned += scattered;
        transmittance *= passed;
    }
    float ground_mu = dot(normalize(start + direction * length_km), sun);
    arriving += float(grounded) * transmittance * sunlight(0.0, ground_mu) * max(ground_mu, 0.0) * GROUND_ALBEDO / PI;
}

void main() {
    vec2 texel = table_texel(gl_FragCoord.xy, u_viewport);
    vec3 sun = vec3(sqrt(max(1.0 - texel.y * texel.y, 0.0)), texel.y, 0.0);
    vec3 second_order = vec3(0.0), feedback = vec3(0.0);
    for (int i = 0; i < DIRECTIONS; i++) {
        // A spiral over the sphere, wound tighter at the bright horizon.
        float v = 1.0 - 2.0 * (float(i) + 0.5) / float(DIRECTIONS), y = v * abs(v), turn = float(i) * GOLDEN_ANGLE;
        vec2 level = vec2(cos(turn), sin(turn)) * sqrt(1.0 - y * y);
        vec3 arriving, returned;
        gather(texel.x, vec3(level.x, y, level.y), sun, arriving, returned);
        float weight = 2.0 * abs(v) / float(DIRECTIONS);
        second_order += weight * arriving;
        feedback += weight * returned;
    }
    // Each further order is `feedback` times the last: a geometric series.
    frag_color = vec4(second_order / (1.0 - feedback), 1.0);
}
