// What Rust reads too, through `shared_constants!`. The still water and the floor lie in y = 0, and north is -z.

const float BASIN_WIDTH_M = 7.2;
const float BASIN_DEPTH_M = 1.9;
const float BASIN_NORTH_Z = -6.0;
const float BASIN_SOUTH_Z = 4.8;

// The arcades stand at plus and minus this x, and at these two z.
const float ARCADE_X = 7.2;
const float ARCADE_NORTH_Z = -9.0;
const float ARCADE_SOUTH_Z = 10.2;

// The corners of the paving, in x and z, and the side of its texture.
const vec2 FLOOR_MIN = vec2(-10.3, -12.1);
const vec2 FLOOR_MAX = vec2(10.3, 13.3);
const float PAVING_TILE_M = 2.4;

// The box that the baked light covers.
const vec3 LIT_MIN = vec3(-10.8, 0.0, -12.6);
const vec3 LIT_MAX = vec3(10.8, 10.2, 13.8);
// A surface reads the baked light this far out, clear of the wall that it belongs to.
const float STAND_OFF_M = 0.22;

// Where the cube map is taken.
const vec3 PROBE_POSITION = vec3(0.2, 0.45, -2.4);

// The relief texture: the steepest slope that it can hold, the byte of a level surface, and the bytes from there to
// the steepest slope.
const float MAX_SLOPE = 2.0;
const float LEVEL_BYTE = 128.0;
const float SLOPE_BYTES = 127.0;

// The colours of a flame, and of the lamps in the basin.
const vec3 FLAME = vec3(6.5, 2.8, 0.7);
const vec3 AQUA = vec3(0.42, 0.9, 1.0);
// The northern lamp in the east wall. The others follow it southwards, and face it from the west wall.
const vec3 FIRST_LAMP = vec3(3.57, -1.05, -3.6);
const float LAMP_SPACING_M = 3.3;

const vec3 TO_MOON = vec3(0.459, 0.5, -0.7344);

// The layers of the material textures that a shader reads on any surface.
const float PIERCED_LAYER = 0.0;
const float STAINS_LAYER = 1.0;

// A vertex holds its texture's layer, plus this many for each count of its flame's number.
const float LAYERS_PER_FLAME = 64.0;
const int MAX_FLAMES = 80;
// For a flame of power one: the squared distance at which its rays end, and the squared radius of its core.
const float FLAME_REACH_M2 = 22.0;
const float FLAME_CORE_M2 = 0.3;
// A lantern's texture goes this often round it, and so far up and down from its flame in Mercator's projection.
const float PIERCED_REPEATS = 3.0;
const float PIERCED_HALF_HEIGHT = 1.9;
// What a full byte of `floor-rays` stands for.
const float BRIGHTEST_RAY = 2.0;

// The wave that lights the lanterns starts at this x and z, and each takes this much of its way to come alight.
const vec2 WAVE_ORIGIN = vec2(0.0, -10.5);
const float WAVE_WIDTH_M = 2.0;
