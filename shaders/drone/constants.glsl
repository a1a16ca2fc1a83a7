// Numbers that the playroom's Rust and GLSL share.

const float WINDOW_WALL_Z = -2.2;

// The normal of a five-pointed star's edge, once the plane is folded into half of one point.
const vec2 STAR_EDGE = vec2(0.47, 0.883);

const int VERTICES_PER_MOTE = 6;

// The most emitters in one tick, for each queue of particles.
const int MAX_EMITTERS = 32;
// What an emitter makes. The last two are trails.
const int EMIT_EXPLOSION = 0;
const int EMIT_SPARKS = 1;
const int EMIT_STARS = 2;
const int EMIT_PLASMA = 3;
const int EMIT_SMOKE = 4;
// The longest life of a particle in a burst, and in a trail. Its queue keeps every particle for this long.
const float BURST_LIFE_S = 1.6;
const float TRAIL_LIFE_S = 0.5;

// A byte b of the baked light stands for LIGHT_KNEE s / (1 - s), where s = (b / 256)^2.
const float LIGHT_KNEE = 0.6;
const int MAX_POINT_LIGHTS = 8;
// The box that the shadow map from above covers. It stands on the floor.
const float OVERHEAD_HEIGHT_M = 2.4;
const float OVERHEAD_SIDE_M = 5.4;

// From the rug's middle to its edge.
const float RUG_RINGS = 44.0;

// Above the tank's centre.
const float WATER_LEVEL_M = 0.205;
// What a vertex in the tank is part of.
const int STONE = 0;
const int GRAVEL = 1;
const int LEAF = 2;
const int SCALES = 3;
const int FIN = 4;
const int EYE = 5;
const int BUBBLE = 6;
const int WALL = 7;
const int CEILING = 8;
