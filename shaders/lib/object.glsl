// What metal and glass share. Positions are in metres from the eye. With ROUGH, the sky is looked up in a
// coarser mip level. With BALL, the mesh is a disc that faces the eye, and v_normal is the place on it. With LOW, the
// sea has all of its share.

varying vec3 v_normal, v_ray;

#ifdef VERTEX
attribute vec3 a_position, a_extra;
uniform mat4 u_camera;
uniform mat3 u_turn;
uniform vec3 u_centre;
uniform float u_radius;
// 1 for the outside, and -1 for the inside of the far wall.
uniform float u_facing;

void main() {
    v_normal = u_turn * a_extra * u_facing;
    v_ray = u_centre + u_turn * a_position * u_radius;
    gl_Position = u_camera * vec4(v_ray, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves;
uniform vec3 u_tint;
// The mip level of a rough surface, and the bias that reaches about the same.
uniform float u_level, u_bias;
// From 0 to 1.
uniform float u_roughness;
// How much of what lies below the horizon is the sea with its waves. The rest is the cube map's lower half.
uniform float u_sea_share;
// How quickly the sea darkens below its horizon.
uniform float u_sea_steepness;
// Wave patches for each unit of the way down to the sea, and the place in the patch straight down.
uniform float u_sea_scale;
uniform vec2 u_sea_place;
// Dotted with a texel of the patch less 0.5, these give the sea's slope.
uniform vec4 u_sea_east, u_sea_north;

// Near the horizon the waves would be too fine to sample. They stop receding, and flatten, at these sines.
const float FARTHEST_WAVES = 0.03, FLAT_WAVES = 0.125;
// In its last pixel an outline would sweep a quarter of the sky, which no filter could smooth.
const float LEAST_COSINE = 0.26;

vec3 normal_at(vec3 ray) {
#ifdef BALL
    float along = dot(v_normal, ray);
    return v_normal - ray * (along + sqrt(unit(1.0 - dot(v_normal, v_normal) + along * along)));
#else
    return normalize(v_normal);
#endif
}

vec4 sky_toward(vec3 direction) {
#if !defined(ROUGH)
    return textureCube(u_sky, direction.xzy);
#elif defined(CUBE_LOD)
    return CUBE_LOD(u_sky, direction.xzy, u_level);
#else
    return textureCube(u_sky, direction.xzy, u_bias);
#endif
}

// The cube map, and below the horizon the sea that reflects it. Alpha falls with the sun's glare.
vec4 surroundings(vec3 direction) {
    float down = max(-direction.z, 0.0);
    vec4 waves = texture2D(u_waves, direction.xy * (u_sea_scale / (down + FARTHEST_WAVES)) + u_sea_place) - 0.5;
    vec2 slope = vec2(dot(waves, u_sea_east), dot(waves, u_sea_north)) * min(down / FLAT_WAVES, 1.0);
    vec4 sky = sky_toward(vec3(direction.xy + slope, direction.z + 2.0 * down));
    vec3 sea = water(u_fill, sky.rgb, down * u_sea_steepness - dot(slope, direction.xy));
#ifdef LOW
    return vec4(sea, sky.a);
#else
    return mix(sky_toward(direction), vec4(sea, sky.a), u_sea_share);
#endif
}

float incidence(vec3 ray, vec3 normal) {
    return max(-dot(ray, normal), LEAST_COSINE);
}

// What Fresnel's equations add toward the outline. A rough surface's facets face the eye even there.
float rim(vec3 ray, vec3 normal) {
#ifdef ROUGH
    return grazing(mix(incidence(ray, normal), 1.0, 0.5 * u_roughness));
#else
    return grazing(incidence(ray, normal));
#endif
}

// Equation 1. A rough surface gathers its light from nearer its normal, and so does not end in a ring of
// whatever is behind it.
vec4 reflection(vec3 ray, vec3 normal) {
#ifdef ROUGH
    return surroundings(mix(reflect(ray, normal), normal, u_roughness));
#else
    return surroundings(ray + 2.0 * incidence(ray, normal) * normal);
#endif
}

// The sun in a reflection: a bright core in a faint skirt.
vec3 highlight(vec4 seen) {
    const float SKIRT = 0.4;
    // A clear sky takes a quarter from alpha, and the glare takes the rest.
    float glare = unit(1.0 - seen.a / 0.75);
    return u_sunlight * (glare * (SKIRT + glare));
}
#endif
