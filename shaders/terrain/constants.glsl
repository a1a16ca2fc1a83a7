// What Rust reads too, through `shared_constants!`.

// The origin moves in steps of this, so a texture that repeats a whole number of times in it does not move at all.
const float ORIGIN_STEP_M = 4096.0;
// The land dissolves into the sky from this share of the view distance on.
const float EDGE_START = 0.7;
// From this depth on the water is opaque, and the land under it is not drawn.
const float OPAQUE_DEPTH_M = 8.0;

// Sun and moon follow the path (cos a, PATH_TILT sin a, PATH_TILT sin a). It is the square root of a half.
const float PATH_TILT = 0.70710678;
// The cloud noise repeats after this.
const float CLOUD_PERIOD_M = 26000.0;
const int AURORA_CURTAINS = 4;
// The texels of the sky probe.
const int PROBE_AMBIENT = 0;
const int PROBE_GLOW = 1;
const int PROBE_SHADED_AIR = 2;
const int PROBE_TEXELS = 3;

// In a tile's table of plants, boulders or lamps.
const int PROPS_PER_ROW = 64;
// The atlas holds this many trees side by side. The last is a birch, whose card is this many times as wide.
const float SPRUCE_KINDS = 5.0;
const float BIRCH_WIDTH = 1.9;
// Multiplies a tree's variety before it picks the kind, so that kind and colour are unrelated.
const float KIND_SHUFFLE = 17.0;
// As shares of a tree's height: half of its crown's width, and how far its trunk is sunk to stand on a slope.
const float CROWN_RADIUS = 0.3;
const float TRUNK_DEPTH = 0.07;
// The share of the trees that is kept is THINNING_RATE (1 - distance / reach), and at most 1.
const float THINNING_RATE = 1.6;
// A tree shrinks away while that share falls through the last 1 / SHRINK_RATE above its rank.
const float SHRINK_RATE = 8.0;
// The tufts' atlas holds this many, and the last tuft has shrunk away at this distance.
const float TUFT_KINDS = 4.0;
const float TUFT_REACH_M = 130.0;
// Where a building's lantern hangs, in the building's own space; `models.toml` has it there.
const vec3 LANTERN = vec3(3.4, 3.3, 7.2);

// The colours of the levels: how many levels go once round the hues, how far towards its parent's a new tile's hue
// starts, and the darkest and the added brightness of a channel.
const float LEVELS_PER_CYCLE = 6.0;
const float MORPH_HUE_SHIFT = 0.5;
const float LEVEL_BASE = 0.05;
const float LEVEL_GAIN = 0.33;
// The colours of the materials' view.
const vec3 GRASS_MARK = vec3(0.15, 0.4, 0.03);
const vec3 FOREST_MARK = vec3(0.0, 0.07, 0.03);
const vec3 SAND_MARK = vec3(0.8, 0.6, 0.1);
const vec3 ROCK_MARK = vec3(0.25, 0.06, 0.04);
const vec3 SNOW_MARK = vec3(0.9, 0.9, 0.9);
// The view of the shadows adds these for the key light and for the open sky.
const vec3 KEY_MARK = vec3(0.7, 0.45, 0.15);
const vec3 SKY_MARK = vec3(0.05, 0.12, 0.3);
// The brightness of the normals' view.
const float NORMAL_GAIN = 0.6;
