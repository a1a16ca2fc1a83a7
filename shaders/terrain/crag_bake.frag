// Paints broken rock: blocks at four sizes, each a plane with a tilt and a height of its own, parted by joints and
// crossed by beds. A texel holds the two slopes, the height and a tone, each about 0.5.
#include "terrain/tiling.glsl"

const int SIZES = 4;
// The largest blocks across and up the tile, and how many more each size has.
const vec2 BLOCKS = vec2(10.0, 4.0);
const float BLOCK_RATIO = 2.3;
// The largest blocks' tilt, height and tone, and each size's share of the last one's.
const vec3 BLOCK_RELIEF = vec3(0.46, 0.42, 0.1);
const vec3 RELIEF_GAINS = vec3(0.76, 0.6, 0.85);
// How far noise bends the joints, in tiles, and their width in texels of the tile.
const float WARP = 0.016;
const float JOINT_WIDTH = 3.2 / 512.0;
// The slope of a block's rounded edge, and the darkness of a joint.
const float BEVEL = 0.3;
const float JOINT_SHADE = 0.3;
// Of the grit: its slopes, its height and its tone.
const vec4 GRIT = vec4(0.08, 0.08, 0.02, 0.07);
// A block that stands out shades this much of the one under it, in blocks, and by this much.
const vec2 ROOF_REACH = vec2(0.05, 0.1);
const float ROOF_SHADE = 0.22;
// Beds up the tile, and the slope and the shade of the ledge that each one makes.
const float BEDS = 23.0;
const float LEDGE_SLOPE = 0.3;
const float LEDGE_SHADE = 0.2;
// Makes up for what joints, roofs and ledges take.
const float MEAN_SHADE = 0.07;

in vec2 v_uv;
out vec4 frag_color;

// `opened` is the noise that decides which stretches of a joint have opened.
vec4 blocks_of_size(int size, vec2 uv, float opened) {
    // The joints lean, and each size's another way.
    vec2 leaning = size % 2 == 1 ? vec2(uv.x, uv.y + uv.x) : uv;
    vec2 blocks = floor(BLOCKS * pow(BLOCK_RATIO, float(size)));
    vec3 relief = BLOCK_RELIEF * pow(RELIEF_GAINS, vec3(size));
    Cell block = tiling_cell(leaning, blocks, 30u + uint(size));
    Cell above = tiling_cell(leaning + ROOF_REACH / blocks, blocks, 30u + uint(size));
    float roof = smoothstep(0.1, 0.45, above.draws.z - block.draws.z) * ease(0.3, 0.0, block.inset);
    float joint = ease(JOINT_WIDTH * blocks.x, 0.0, block.inset) * smoothstep(-0.15, 0.2, opened);
    vec2 tilt = block.draws.xy - 0.5;
    float height = block.draws.z - 0.5 + 0.5 * dot(tilt, block.from_point);
    float shade = max(JOINT_SHADE * joint, ROOF_SHADE * roof) * relief.x / BLOCK_RELIEF.x;
    vec2 slope = relief.x * (tilt - BEVEL * joint * block.from_point);
    return vec4(slope, relief.y * height, relief.z * (fract(7.0 * block.draws.z) - 0.5) - shade);
}

// A bed's top faces the sky, over a thin line of shade. Each breaks off here and there.
vec4 ledges(vec2 uv, float offset) {
    float bed = BEDS * uv.y + 5.0 * uv.x + offset;
    float kept = smoothstep(0.05, 0.25, tiling_noise(vec2(uv.x, floor(bed) / BEDS), vec2(11.0, BEDS), 50u).x);
    float top = ease(0.14, 0.04, abs(fract(bed) - 0.56)), under = ease(0.1, 0.0, abs(fract(bed) - 0.42));
    return kept * vec4(0.0, -LEDGE_SLOPE * top, 0.0, -LEDGE_SHADE * under);
}

void main() {
    vec2 uv = v_uv + WARP * tiling_fbm(v_uv, vec2(6.0), 5, 0.6, 1u).xy;
    vec3 grit = tiling_fbm(v_uv, vec2(64.0), 3, 1.0, 10u);
    vec3 patches = tiling_fbm(v_uv, vec2(7.0, 4.0), 3, 0.65, 20u);
    vec4 rock = GRIT * grit.xyzz + vec4(0.0, 0.0, 0.0, MEAN_SHADE + 0.06 * patches.x);
    for (int size = 0; size < SIZES; size++) {
        rock += blocks_of_size(size, uv, size % 2 == 0 ? patches.y : patches.z);
    }
    frag_color = 0.5 + rock + ledges(uv, 2.0 * rock.z);
}
