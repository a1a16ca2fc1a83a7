// A koi. A wave runs down its body and grows towards the tail (Lighthill 1960), and it bends into its turns.
#include "include/mesh.glsl"
#include "pool/sunk.glsl"

uniform mat4 u_world_from_model;
uniform float u_tail_phase;
// How far its heading turns to the left, in radians over its length.
uniform float u_turn;

out vec3 v_model;
out vec2 v_uv;
out vec3 v_position;
out vec3 v_normal;
// Towards the tail.
out vec3 v_along;
out vec3 v_lamps;
flat out float v_part;

// In radians for each length of the fish.
const float WAVE_NUMBER = 6.0;
// The point that swings least, and how the swing grows with the square of the distance from it.
const float PIVOT_X = 0.25;
const float SWING = 0.22;
const float FLUTTER = 0.045;
// How far that ripple tips a fin's normal.
const float PLEAT = 0.9;

float sideways(float x) {
    return (0.008 + SWING * square(PIVOT_X - x)) * sin(WAVE_NUMBER * x + u_tail_phase) - 0.5 * u_turn * x * x;
}

void main() {
    const float STEP = 0.01;
    float slope = (sideways(a_position.x + STEP) - sideways(a_position.x - STEP)) / (2.0 * STEP);
    vec3 forward = unit(vec3(1.0, 0.0, slope));
    mat3 bent = mat3(forward, vec3(0.0, 1.0, 0.0), vec3(-forward.z, 0.0, forward.x));
    // A ripple crosses the rays of each fin.
    float ripple = 7.0 * a_uv.x + 14.0 * a_position.x + u_tail_phase;
    vec3 fluttering = a_position + a_normal * FLUTTER * a_data.w * sin(ripple);
    // Their trailing ends also rise and fall.
    fluttering.y += 0.5 * FLUTTER * a_data.w * cos(2.0 * a_uv.x + 16.0 * a_position.x + u_tail_phase);
    vec3 swimming = vec3(fluttering.x, 0.0, sideways(fluttering.x)) + bent * vec3(0.0, fluttering.yz);

    v_model = a_position;
    v_uv = a_uv;
    v_part = a_data.x;
    v_position = (u_world_from_model * vec4(swimming, 1.0)).xyz;
    vec3 pleated = a_normal + PLEAT * a_data.w * cos(ripple) * vec3(0.7, 0.7, 0.0);
    v_normal = unit(mat3(u_world_from_model) * bent * pleated);
    v_along = -unit(mat3(u_world_from_model) * forward);
    v_lamps = lamp_light_vector(v_position);
    gl_Position = project_sunk(v_position);
}
