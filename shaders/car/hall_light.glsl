// The hall's own light, as irradiance over pi.
#include "car/constants.glsl"
#include "car/car_lamps.glsl"

// The mean radiance of the canopy and of the glass wall, and the light that has bounced about the hall.
const vec3 CANOPY_RADIANCE = vec3(3.6, 3.55, 3.5);
const vec3 WINDOW_RADIANCE = vec3(0.17, 0.24, 0.42);
const vec3 BOUNCED = vec3(0.034, 0.036, 0.044);
// Downlights in the gallery's soffit wash the three solid walls.
const float WASHER_SPACING_M = 3.0;
const float WASHER_HEIGHT_M = 3.9;
const float WASHER_OFFSET_M = 0.6;
const vec2 WASHER_CONE = vec2(0.72, 0.93);
const vec3 WASHER_COLOR = vec3(15.0, 10.2, 5.8);
// A line of light lies along the foot of each, on both storeys.
const float COVE_OFFSET_M = 0.25;
const float STOREY_M = 4.3;
const vec3 COVE_COLOR = vec3(0.5, 0.33, 0.17);
// The chandelier over the lounge towards +X; the other is its mirror image.
const vec3 LOUNGE_LAMP_M = vec3(7.2, 2.8, -9.1);
const vec3 LOUNGE_COLOR = vec3(6.0, 3.6, 1.7);

// The washer and the cove of the nearest solid wall.
vec3 wall_lights_at(vec3 p, vec3 normal) {
    bool is_end_wall = HALL_M.x - abs(p.x) < HALL_M.z - p.z;
    // Towards the wall, up, and along it.
    vec3 outwards = is_end_wall ? vec3(sign(p.x), 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 n = vec3(dot(normal, outwards), normal.y, is_end_wall ? normal.z : normal.x);
    float to_wall = dot(HALL_M, abs(outwards)) - dot(p, outwards);
    float beside = (fract((is_end_wall ? p.z : p.x) / WASHER_SPACING_M) - 0.5) * WASHER_SPACING_M;

    vec3 away = vec3(WASHER_OFFSET_M - to_wall, p.y - WASHER_HEIGHT_M, beside);
    float washer = arriving(away, n) * ease(WASHER_CONE.x, WASHER_CONE.y, -unit(away).y);
    // The light of an endless line falls with the distance, not with its square.
    vec2 to_cove = vec2(to_wall - COVE_OFFSET_M, 0.1 + step(STOREY_M, p.y) * STOREY_M - p.y);
    float cove = max(dot(to_cove, n.xy), 0.0) / (dot(to_cove, to_cove) + 0.05);
    return WASHER_COLOR * washer + COVE_COLOR * cove;
}

// `form_factors` are the shares of the surface's view that the canopy and the glass wall fill.
vec3 hall_light_at(vec3 p, vec3 normal, vec2 form_factors) {
    vec3 house = CANOPY_RADIANCE * form_factors.x + BOUNCED + wall_lights_at(p, normal);
    vec3 dusk = WINDOW_RADIANCE * form_factors.y;
    dusk += LOUNGE_COLOR * arriving(p - LOUNGE_LAMP_M * vec3(sign(p.x), 1.0, 1.0), normal);
    return house * u_circuits[HOUSE] + dusk * u_circuits[OUTDOORS];
}
