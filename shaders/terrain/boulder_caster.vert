#include "terrain/boulder.glsl"

void main() {
    gl_Position = project(boulder_position(this_boulder()));
}
