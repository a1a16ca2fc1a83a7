// The numbers that the gallery's Rust and GLSL share.

// From one room's centre to the next.
const float BAY_M = 12.0;
const float HALF_WALL_M = 0.4;
const float SILK_TOP_M = 5.0;
const float CORNICE_M = 5.82;
const float SKYLIGHT_HEIGHT_M = 8.5;
const float SKYLIGHT_INSET_M = 3.2;
// From one of the skylight's beams to the next, and likewise for the thinner bars between them.
const float BEAM_PITCH_M = 2.4;
const float BAR_PITCH_M = 0.6;
// From the middle of a bay to its two windows, or to its blind arches.
const float ARCH_X_M = 3.95;
// Where in its room each cube map is taken.
const vec3 PROBE_POSITION = vec3(0.0, 2.2, 0.0);

const int MATERIAL_COUNT = 33;
const int PANE_MATERIAL = 32;
const int MATERIAL_VECTORS = 4;
const vec3 GILT_COLOR = vec3(0.9, 0.58, 0.22);

// Layers of the pattern texture.
const float MARBLE_LAYER = 0.0;
const float DAMASK_LAYER = 1.0;
const float BEADS_LAYER = 4.0;
const float WOOD_LAYER = 7.0;
// The slope that the relief texture holds as 1.
const float STEEPEST_RELIEF = 1.5;

// Layers of the paintings' texture. The wide ones come first, and the rest are upright.
const int PAINTINGS = 24;
const int LANDSCAPES = 16;
// What they show.
const int LAKE = 0;
const int SEASCAPE = 1;
const int OPEN_COUNTRY = 2;
const int PEAKS = 3;
const int COURT = 4;
const int TUNNEL = 5;
const int FLOWERS = 7;
const int FRUIT = 8;
const int SILK = 9;
const int RUIN = 10;

const int FRAME_SHADOW_DECAL = 0;
const int GLOW_DECAL = 1;

// How far from the eye there are motes of dust.
const float MOTE_REACH_M = 4.5;

// In texels.
const float IMPOSTOR_SIDE = 64.0;

// How many of the colliding balls act as point lights.
const int SPARK_COUNT = 6;

const int CHROME_BALL = 0;
const int GOLD_BALL = 1;
const int MARBLE_BALL = 2;
const int LACQUER_BALL = 3;

// Between the faces of the walls.
const float HALF_WIDTH_M = BAY_M / 2.0 - HALF_WALL_M;
const float HALL_HALF_LENGTH_M = HALF_WIDTH_M + BAY_M;
