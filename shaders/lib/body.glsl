// The shape of a thick layer's clouds. A place is metres east and north of the viewer, and above the layer's base.
// u_image is the texture of src/images/body.rs. The numbers are chosen by eye.

#ifdef FRAGMENT
// The noise of src/images/billows.rs, the viewer's place in it, and its voxels for each metre.
uniform sampler2D u_billows;
uniform vec2 u_billows_origin;
uniform float u_per_voxel;
// The size that billows are in proportion to, the height and radius of the largest dome, and the distance at which
// the image's red channel ends.
uniform float u_size, u_thickness, u_radius, u_farthest;
// The image's coordinates for each metre, and the metres across its texel.
uniform vec2 u_per_metre;
uniform float u_texel;
// How many copies of the image there are. Each has a column: of its coordinates at the viewer and its cut, of its
// waves' phases there, and of their thinning.
uniform float u_copies;
uniform mat3 u_origins;
uniform mat4 u_phases, u_thinnings;
// As in weather.glsl, but for each metre.
uniform vec4 u_phase_east, u_phase_north, u_shift_u, u_shift_v;
uniform float u_veil;
// For each copy.
uniform vec3 u_grown_from;

const float BILLOWS_SIDE = 512.0;
const vec2 SLICE_SHIFT = vec2(74.0, 83.0);
// The mean of the noise, and how far each of its four sizes moves a surface, as a part of u_size.
const float MEAN_BILLOW = 0.68;
const vec2 COARSE_BILLOWS = vec2(0.6, 0.33), FINE_BILLOWS = vec2(0.19, 0.11);
// The fine sizes are this many times smaller. It is whole, so that they repeat with the others.
const float FINER = 4.0;
// No billow reaches farther out than this.
const float BILLOW_REACH = 0.26;
// A dome is widest at this part of its height.
const float WAIST = 0.25;
// A unit of the image's thickness above the cut counts as this many radii inside an outline.
const float CUT_STEEPNESS = 1.6;
// Outside a cloud, that thickness falls to 1/e over about this many.
const float GROWN_FALL = 0.35;

// One column of the layer: how far it is inside an outline, its dome's radius and height, and its opacity.
struct Column {
    float inside, radius, height, opacity;
};

Column column_of(vec2 ground, float level, vec3 origin, vec4 phase, vec4 thinning, float grown_from) {
    vec4 wave = waves_at(phase + ground.x * u_phase_east + ground.y * u_phase_north);
    vec2 shift = vec2(dot(wave, u_shift_u), dot(wave, u_shift_v));
    vec4 texel = FLAT_LOD(u_image, origin.xy + ground * u_per_metre + shift, level);
    float root = 2.0 * texel.r - 1.0;
    float cut = origin.z + dot(wave, thinning);
    float grown = log((texel.b + 0.002) / (1.45 * grown_from)) * GROWN_FALL * u_radius;
    float growth = unit(1.0 - grown_from);
    float outlined = max(root * abs(root) * u_farthest, growth > 0.0 ? grown : -u_farthest);
    float inside = min(outlined, (texel.b - cut + 0.1) * CUT_STEEPNESS * u_radius);
    float share = mix(max(texel.g, 0.12), 0.35 + 0.65 * texel.g, growth);
    return Column(inside, share * u_radius, share * u_thickness * (0.85 - 0.5 * clamp(cut, -0.3, 1.0)),
        max(texel.a, 0.8 * growth));
}

// `blur` is the width in metres below which nothing need show.
Column column_at(vec2 ground, float blur) {
    float level = clamp(log2(blur / u_texel), 0.0, 3.0);
    Column column = column_of(ground, level, u_origins[0], u_phases[0], u_thinnings[0], u_grown_from[0]);
    for (int copy = 1; copy < 3; copy++) {
        if (float(copy) >= u_copies) break;
        Column other = column_of(ground, level, u_origins[copy], u_phases[copy], u_thinnings[copy], u_grown_from[copy]);
        float share = smoothstep(-0.15, 0.15, (other.inside - column.inside) / u_radius);
        column = Column(max(column.inside, other.inside), mix(column.radius, other.radius, share),
            mix(column.height, other.height, share), mix(column.opacity, other.opacity, share));
    }
    column.inside = mix(column.inside, max(column.inside, column.radius), u_veil);
    return column;
}

// About how far a point at `height` in `column` is inside its dome.
float in_dome(Column column, float height) {
    float outward = max(column.radius - column.inside, 0.0) / column.radius;
    float upward = (height / column.height - WAIST) / (1.0 - WAIST);
    vec2 from_middle = vec2(outward, upward);
    float reach = length(from_middle) + 1e-4;
    // Dividing by the gradient makes that a length.
    float gradient = length(from_middle / vec2(column.radius, column.height * (1.0 - WAIST))) + 1e-8;
    return (1.0 - reach) * reach / gradient;
}

// Two sizes of noise about 0, at a place in voxels.
vec2 billows_at(vec3 voxel) {
    float slice = floor(voxel.z);
    vec4 texel = FLAT_LOD(u_billows, (voxel.xy + slice * SLICE_SHIFT) / BILLOWS_SIDE, 0.0);
    return mix(texel.rb, texel.ga, voxel.z - slice) - MEAN_BILLOW;
}

vec3 voxel_of(vec3 place) {
    return place * u_per_voxel + vec3(u_billows_origin, 0.0);
}

// How large billows are in `column`: smaller on a small cloud.
float billow_size(Column column) {
    return u_size * (0.45 + 0.55 * column.radius / u_radius);
}

// How far the large billows move the surface at `place`, as a part of that.
float coarse_billows(vec3 place) {
    return dot(billows_at(voxel_of(place)), COARSE_BILLOWS);
}

// The same for the small ones.
float fine_billows(vec3 place) {
    return dot(billows_at(FINER * voxel_of(place)), FINE_BILLOWS);
}
#endif
