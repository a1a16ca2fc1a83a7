#include "terrain/model.glsl"

void main() {
    gl_Position = project(model_position());
}
