// The three sheets of a splash (Worthington 1908): a ring of foam, the jet that the closing crater shoots up, and the
// crown round the crater. The rims of the jet and the crown fly on parabolas.
#include "include/grid.glsl"
#include "include/view.glsl"

// x, z, age in seconds, and the speed of its spray.
uniform vec4 u_splash;
uniform int u_sheet;

out vec2 v_uv;
out vec3 v_position;
out vec3 v_normal;
// From 0 to 1 over the sheet's life.
flat out float v_age;

const float GRAVITY_M_S2 = 9.81;
// A ball throws spray at this speed, and a slower splash is smaller in proportion.
const float BALL_SPEED_M_S = 2.6;
const float JET_DELAY_S = 0.26;
const float FOAM_LIFE_S = 1.6;
const float FINGERS = 31.0;

float flight_m(float speed_m_s, float age_s) {
    return max(age_s * (speed_m_s - 0.5 * GRAVITY_M_S2 * age_s), 0.0);
}

// Radius and height, at `up` from the foot to the rim.
vec2 crown(float angle, float up, float age_s, float size) {
    float uneven = 0.13 * sin(3.0 * angle + 5.0 * u_splash.x) + 0.09 * sin(7.0 * angle + 1.0);
    float finger = power(0.5 + 0.5 * cos(FINGERS * angle + 2.0 * sin(5.0 * angle)), 4.0);
    float reach = up * (1.0 + uneven * up + finger * (0.13 + 0.09 * sin(11.0 * angle)) * power(up, 7.0));
    float foot_m = 0.13 + 0.22 * sqrt(age_s);
    float pleat = 0.005 * finger * up + 0.07 * exp(-9.0 * up);
    return vec2(size * (foot_m + 0.42 * age_s * reach * reach + pleat), reach * flight_m(0.88 * u_splash.w, age_s));
}

vec2 jet(float angle, float up, float age_s, float size) {
    float beads = 1.0 + 0.35 * up * sin(17.0 * up - 9.0 * age_s) + 0.1 * sin(3.0 * angle + 9.0 * up);
    float radius_m = (0.024 * beads + 0.12 * exp(-7.0 * up)) * sqrt(max(1.0 - power(up, 14.0), 0.0));
    return vec2(size * radius_m, up * flight_m(u_splash.w, max(age_s - JET_DELAY_S, 0.0)));
}

vec3 sheet_at(vec2 uv) {
    float angle = TAU * uv.x, age_s = u_splash.z, size = u_splash.w / BALL_SPEED_M_S;
    vec2 foam = vec2(size * uv.y * (0.3 + 0.55 * sqrt(age_s)), 0.016);
    vec2 profile = u_sheet == 0 ? foam : u_sheet == 1 ? jet(angle, uv.y, age_s, size) : crown(angle, uv.y, age_s, size);
    return vec3(u_splash.x + profile.x * cos(angle), profile.y, u_splash.y - profile.x * sin(angle));
}

void main() {
    v_uv = grid_uv();
    v_position = sheet_at(v_uv);
    vec3 round_it = sheet_at(v_uv + vec2(0.002, 0.0)) - v_position;
    v_normal = unit(cross(round_it, sheet_at(v_uv + vec2(0.0, 0.01)) - v_position));
    float flight_s = max(2.0 * u_splash.w / GRAVITY_M_S2, 1e-3);
    v_age = u_sheet == 0 ? u_splash.z / FOAM_LIFE_S : u_sheet == 1 ? (u_splash.z - JET_DELAY_S) / flight_s
                                                                    : u_splash.z / (0.88 * flight_s);
    gl_Position = project(v_position);
}
