// A particle is two vectors: (position, age) and (velocity, kind + a random variation from 0 to 1).
#include "drone/constants.glsl"

const int PUFF = 0, SPARK = 1, CONFETTI = 2, STAR = 3, PLASMA = 4, SMOKE = 5, SHOCK = 6;
// In one explosion.
const int MAX_PUFFS = 84;

// By kind. Drag is per second; weight is the share of gravity, and negative for what rises.
const float DRAG[7] = float[](7.0, 2.2, 3.5, 3.5, 4.0, 3.0, 3.5);
const float WEIGHT[7] = float[](-0.3, 1.0, 1.0, 0.6, 0.0, -0.3, 0.6);
const float LIFE_S[7] = float[](1.0, 0.9, BURST_LIFE_S, 1.1, 0.22, TRAIL_LIFE_S, 0.42);
