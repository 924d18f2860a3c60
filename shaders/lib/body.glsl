// The shape of a thick layer's clouds. A place is metres east and north of the viewer, and above the layer's base.
// u_image is the texture of src/images/body.rs. The numbers are chosen by eye. The picture and the shadows both come
// from here, and src/sky/look/body.rs does the same on the CPU.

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
// The extinction of an opaque cloud for each metre.
uniform float u_extinction;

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
// A software renderer runs both sides of every branch, but it does leave a loop. So the copies' loop must stay one.
const int NEVER_UNROLLED = 1000;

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
    Column column = Column(-1e9, 0.0, 0.0, 0.0);
    // Picks one copy's column out of each matrix.
    vec4 pick = vec4(1.0, 0.0, 0.0, 0.0);
    for (int copy = 1; copy < NEVER_UNROLLED; copy++) {
        Column other = column_of(ground, level, u_origins * pick.xyz, u_phases * pick, u_thinnings * pick,
            dot(u_grown_from, pick.xyz));
        float share = smoothstep(-0.15, 0.15, (other.inside - column.inside) / u_radius);
        column = Column(max(column.inside, other.inside), mix(column.radius, other.radius, share),
            mix(column.height, other.height, share), mix(column.opacity, other.opacity, share));
        if (float(copy) > u_copies - 0.5) break;
        pick = pick.wxyz;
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

// How much of the small billows is drawn where a texel is `blur` metres wide.
float detail_at(float blur) {
    return unit(1.5 - 20.0 * blur / u_size);
}

// What there is at one place.
struct Probe {
    Column column;
    // How far all the billows move the surface, and the small ones alone.
    float billows, fine;
    // The depth over which the cloud fades in, and how far inside its surface the place is.
    float edge, inside;
    // How far a ray may go on without missing a cloud.
    float clearance;
};

Probe probe_at(vec3 place, float blur) {
    Column column = column_at(place.xy, blur);
    float size = billow_size(column);
    float fine = fine_billows(place);
    float billows = coarse_billows(place) * unit(1.5 - 4.0 * blur / u_size) + fine * detail_at(blur);
    // Tops are crisp, and low down a cloud frays.
    float edge = u_size * mix(0.26, 0.05, unit(1.8 * place.z / column.height + billows)) + 2.0 * blur;
    // The fade straddles the outline.
    float dome = in_dome(column, place.z) + 0.22 * edge;
    // A cloud's base is nearly flat.
    float above_base = place.z + (0.22 * billows - 0.03) * u_size + 0.75 * blur;
    float inside = min(dome + billows * size, above_base);
    return Probe(column, billows, fine, edge, inside, max(-0.5 * inside, 0.8 * (-dome - BILLOW_REACH * size)));
}

// From 0 outside a cloud to 1 in its core. Low down it thins out into wisps.
float density_of(Probe probe, vec3 place) {
    return pow(unit(probe.inside / probe.edge), 1.7 - 0.7 * unit(2.0 * place.z / probe.column.height));
}

// The extinction in that core, for each metre. Far off it is less, so that a texel can be partly covered.
float extinction_of(Probe probe, float blur) {
    return probe.column.opacity * probe.column.opacity / (1.0 / u_extinction + 0.6 * blur);
}

// Near the start of a ray cloud is thinner, so that flying in takes a while.
float thinning_at(float distance) {
    return unit(0.3 + 2.5 * distance / u_size);
}
#endif
