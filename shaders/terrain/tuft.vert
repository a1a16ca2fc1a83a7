// A tuft of grass is a triangle on its tip, which faces the eye and sways.
#include "terrain/meadow.glsl"
#include "terrain/plant_light.glsl"

// As shares of its height: half of its width, how far its tip is sunk, and how far it sways.
const float HALF_WIDTH = 1.05;
const float SUNK = 0.24;
const float SWAY = 0.05;
const float SWAY_RAD_S = 1.9;
const float LEAN = 0.8;
// The share of the key light that blades always catch, what they add against it, and their share of the sky's.
const vec2 LIT = vec2(0.5, 0.6);
const float SKY_SHARE = 0.8;
// Flowers stand in drifts, where the grain exceeds this.
const float FLOWER_GRAIN = 0.09;

uniform float u_seconds;

void main() {
    Prop tuft = this_prop();
    float kept = square(saturate(1.0 - distance(tuft.foot, u_eye) / TUFT_REACH_M));
    float height_m = tuft.size * saturate(3.0 * (kept - tuft.rank) / max(kept, 0.1));
    vec2 corner = vec2(this_corner().x, 1.0 - this_corner().y);
    vec3 sight = unit(tuft.foot - u_eye), right = right_of(sight);
    vec3 up = unit(vec3(0.0, 1.0, 0.0) + vec3(right.z, 0.0, -right.x) * LEAN * max(-sight.y, 0.0));
    float sway = SWAY * corner.y * sin(SWAY_RAD_S * u_seconds + TAU * tuft.variety);
    vec3 position = tuft.foot + (right * (HALF_WIDTH * corner.x + sway) + up * (corner.y - SUNK)) * height_m;
    // Blades let the light through, so they are bright against it too.
    light_plant(tuft, position, vec2(LIT.x + LIT.y * square(max(dot(sight, u_key.to_light), 0.0)), SKY_SHARE));

    vec2 p = tuft.foot.xz / ORIGIN_STEP_M;
    float fine = textureLod(u_ground, TURN * p.yx * FINE_GROUND_REPEATS, 4.0).w - 0.5;
    float grain = textureLod(u_ground, p * GROUND_REPEATS, 0.0).w - 0.5 + 0.6 * fine;
    v_color = meadow_color(tuft.foot.y, 0.0, 0.0, grain + 0.2 * (tuft.variety - 0.5));
    float luck = fract(KIND_SHUFFLE * tuft.variety);
    float kind = fine > FLOWER_GRAIN && luck < 0.3 ? TUFT_KINDS - 1.0 : floor(luck * (TUFT_KINDS - 1.0));
    v_uv = vec2((kind + 0.5 + 0.5 * corner.x) / TUFT_KINDS, corner.y);
#if TREE_SHADOWS
    v_shaded = position;
#endif
}
