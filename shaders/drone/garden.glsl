// Where the two paintings of the garden hang.
#include "include/math.glsl"

// The landscape is infinitely far. It spans these angles, in radians from straight out of the window and from level.
const vec2 LANDSCAPE_FROM = vec2(-1.5, -0.12);
const vec2 LANDSCAPE_SPAN = vec2(3.0, 1.1);

// The trees are on a plane. Its lower left corner and its size are in metres.
const float TREES_Z = -6.0;
const vec2 TREES_FROM = vec2(-6.0, -2.6);
const vec2 TREES_SIZE = vec2(12.0, 9.6);
// How many pieces of bough and leaves they are painted in.
const int TREE_DABS = 42000;
