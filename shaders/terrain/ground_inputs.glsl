// The fragment shaders' side of ground.glsl.
#define VARYING in
#include "terrain/ground.glsl"
#include "terrain/horizon.glsl"

Surroundings surroundings() {
#if SHADING < 2
    return Surroundings(v_key, v_transmittance, v_inscatter);
#else
    return surroundings_at(v_position);
#endif
}
