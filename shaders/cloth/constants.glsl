// What Rust reads too, through `shared_constants!`.

const float SHEET_SIZE_M = 2.4;
// How many spheres that were shot stay on the stage.
const int MAX_SPHERES = 7;
// The contact shadow covers a square of this side about the stage's middle.
const float CONTACT_SIDE_M = 8.0;
// The same for the scenery's.
const float FOOTPRINT_SIDE_M = 17.0;

// Of the filter for the back light's shadows on the sheet, as a share of the map.
const float BACK_SHADOW_RADIUS = 0.003;

// Layers of the theatre's patterns, as `Pattern` in content/recipes.rs counts them.
const float FRIEZE_LAYER = 1.0;
const float VELVET_LAYER = 2.0;
const float WOOD_LAYER = 4.0;
// The mean albedo of the boards.
const vec3 BOARDS_COLOR = vec3(0.03, 0.0135, 0.007);

// The strain view: the strains at the two ends of its scale, and its colours.
const float FULL_SQUEEZE = 0.2;
const float FULL_STRETCH = 0.02;
const vec3 SQUEEZED_COLOR = vec3(0.02, 0.2, 0.9);
const vec3 REST_COLOR = vec3(0.08, 0.08, 0.08);
const vec3 HALF_STRETCHED_COLOR = vec3(1.0, 0.45, 0.03);
const vec3 STRETCHED_COLOR = vec3(1.0, 0.03, 0.02);
