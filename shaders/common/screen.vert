// For a pass that fills the viewport.
#include "common/screen.glsl"

void main() {
    cover_viewport();
}
