// Paints the trees outside the window, once, a quad for each dab: first the pieces of their boughs, then their leaves.
// Leaves grow in sprays, and sprays in crowns; the later a leaf comes, the nearer the light it is.
#include "drone/garden.glsl"
#include "include/hash.glsl"

out vec2 v_corner;
flat out vec3 v_color;
flat out float v_taper;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
// The centre and radius of each crown, in metres, and where its bough leaves the ground.
const int CROWN_COUNT = 10;
const vec4 CROWNS[CROWN_COUNT] = vec4[](
    vec4(-2.7, 2.6, 1.2, -3.1), vec4(-1.5, 4.3, 1.15, -3.1), vec4(-3.9, 4.4, 1.4, -3.1), vec4(-4.6, 1.7, 1.3, -3.1),
    vec4(0.2, 5.7, 1.0, -3.1), vec4(3.4, 1.5, 1.1, 4.2), vec4(4.8, 3.2, 1.3, 4.2), vec4(-1.6, -0.7, 1.3, -1.5),
    vec4(1.3, -1.0, 1.3, 1.2), vec4(3.6, -0.9, 1.4, 4.2));
const int SPRAYS = 26;
const int PIECES = 10;
const int BOUGH_DABS = CROWN_COUNT * (SPRAYS + 1) * PIECES;
const float LEAF_M = 0.045;
const vec2 TO_SUN = vec2(0.55, 0.83);
const vec3 BARK = vec3(0.05, 0.04, 0.035);
const vec3 SHADED_LEAF = vec3(0.012, 0.045, 0.02);
const vec3 SUNLIT_LEAF = vec3(0.5, 0.62, 0.07);

vec2 in_disc(vec2 chance) {
    return sqrt(chance.x) * vec2(cos(TAU * chance.y), sin(TAU * chance.y));
}

vec2 spray_offset(int crown, int spray) {
    return in_disc(random3(ivec2(crown, spray), 1u).xy);
}

// Bough `SPRAYS` of a crown runs from the ground to its centre, and the others from near there to their sprays.
vec2 on_bough(int crown, int bough, float along) {
    vec4 c = CROWNS[crown];
    float up_trunk = bough == SPRAYS ? along : 0.78 + 0.22 * random(ivec2(crown, bough), 2u);
    vec2 trunk = vec2(mix(c.w, c.x, power(up_trunk, 3.5)), mix(TREES_FROM.y, c.y, up_trunk * (1.6 - 0.6 * up_trunk)));
    vec2 point = bough == SPRAYS ? trunk : mix(trunk, c.xy + c.z * spray_offset(crown, bough), along);
    return point + 0.05 * sin(4.0 * point.yx);
}

void main() {
    int dab = gl_VertexID / 6;
    int crown = dab % CROWN_COUNT;
    v_corner = CORNERS[gl_VertexID % 6];
    vec2 point;
    if (dab < BOUGH_DABS) {
        int bough = dab / CROWN_COUNT % (SPRAYS + 1);
        float along = (float(dab / CROWN_COUNT / (SPRAYS + 1)) + 0.5 + 0.55 * v_corner.x) / float(PIECES);
        point = on_bough(crown, bough, along);
        vec3 heading = unit(vec3(on_bough(crown, bough, along + 0.02) - point, 0.0));
        float radius_m = bough == SPRAYS ? mix(0.17, 0.025, along) : mix(0.016, 0.005, along);
        point += vec2(-heading.y, heading.x) * v_corner.y * radius_m;
        v_color = BARK;
        v_taper = 0.0;
    } else {
        vec3 place = random3(ivec2(dab, 0), 3u), look = random3(ivec2(dab, 0), 4u);
        vec2 spray = spray_offset(crown, int(place.z * float(SPRAYS)));
        vec2 in_spray = in_disc(place.xy);
        point = CROWNS[crown].xy + CROWNS[crown].z * (spray + in_spray * vec2(0.3, 0.2));
        point += rotation(TAU * look.x) * (v_corner * LEAF_M * vec2(1.0, 0.25 + 0.35 * look.y));
        float nearness = float(dab) / float(TREE_DABS);
        float lit = 0.2 * dot(spray, TO_SUN) + 0.38 * dot(in_spray, TO_SUN) + 0.2 * nearness + 0.45 * look.z;
        v_color = mix(SHADED_LEAF, SUNLIT_LEAF, square(saturate(lit + 0.12)));
        v_taper = 1.0;
    }
    gl_Position = vec4(2.0 * (point - TREES_FROM) / TREES_SIZE - 1.0, 0.0, 1.0);
}
