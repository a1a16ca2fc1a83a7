// Paints broken rock: blocks at four sizes, each a plane with a tilt and a height of its own, parted by joints.
// A texel holds the two slopes, the height and a tone, each about 0.5.
#include "terrain/tiling.glsl"

const int SIZES = 4;
// The largest blocks across and up the tile, and how many more each size has.
const vec2 BLOCKS = vec2(9.0, 4.0);
const float BLOCK_RATIO = 2.3;
// Each size's share of the last one's tilt, and of its height.
const float TILT_GAIN = 0.8;
const float HEIGHT_GAIN = 0.75;
const float TILT = 0.5;
// How far noise bends the joints, in tiles, and their width in blocks.
const float WARP = 0.022;
const float JOINT_WIDTH = 0.1;
// The slope of a block's rounded edge, and the depth of a joint.
const float BEVEL = 0.3;
const float JOINT_DEPTH = 0.3;
const float GRIT = 0.1;
// A block that stands out shades this much of the one under it, in blocks, and counts as this deep a hollow.
const vec2 ROOF_REACH = vec2(0.07, 0.16);
const float ROOF_SHADE = 0.42;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec2 uv = v_uv + WARP * tiling_fbm(v_uv, vec2(6.0), 5, 0.55, 1u).xy;
    vec3 grit = tiling_fbm(v_uv, vec2(24.0), 4, 0.85, 10u);
    vec3 patches = tiling_fbm(v_uv, vec2(7.0, 4.0), 4, 0.65, 20u);
    vec4 rock = vec4(GRIT * grit.xy, 0.1 * grit.z, 0.12 * patches.x + 0.1 * grit.z);
    vec2 weights = vec2(1.0);
    for (int i = 0; i < SIZES; i++) {
        // The joints lean, and each size's another way.
        vec2 leaning = i % 2 == 0 ? vec2(uv.x, uv.y + uv.x) : uv;
        vec2 blocks = floor(BLOCKS * pow(BLOCK_RATIO, float(i)));
        Cell block = tiling_cell(leaning, blocks, 30u + uint(i));
        Cell above = tiling_cell(leaning + ROOF_REACH / blocks, blocks, 30u + uint(i));
        float roof = smoothstep(0.1, 0.45, above.draws.z - block.draws.z) * ease(0.5, 0.0, block.inset);
        vec2 tilt = block.draws.xy - 0.5;
        // Only some stretches of a joint have opened.
        float joint = ease(JOINT_WIDTH, 0.0, block.inset) * smoothstep(-0.15, 0.3, i % 2 == 0 ? patches.y : patches.z);
        rock.xy += weights.x * (TILT * tilt - BEVEL * joint * block.from_point);
        float height = 0.16 * (block.draws.z - 0.3) + 0.25 * dot(tilt, block.from_point);
        rock.z += weights.y * (height - max(JOINT_DEPTH * joint, ROOF_SHADE * roof));
        rock.w += weights.y * 0.16 * (fract(7.0 * block.draws.z) - 0.5);
        weights *= vec2(TILT_GAIN, HEIGHT_GAIN);
    }
    frag_color = 0.5 + rock;
}
