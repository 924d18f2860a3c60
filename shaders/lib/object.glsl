// What metal and glass share. Positions are in metres from the eye. With ROUGH, the sky is looked up in a
// coarser mip level.

varying vec3 v_normal, v_ray;

#ifdef VERTEX
attribute vec3 a_position, a_extra;
uniform mat4 u_camera;
uniform mat3 u_turn;
uniform vec3 u_centre;
uniform float u_radius;

void main() {
    v_normal = u_turn * a_extra;
    v_ray = u_centre + u_turn * a_position * u_radius;
    gl_Position = u_camera * vec4(v_ray, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves;
uniform vec3 u_tint;
// The mip level of a rough surface, and the bias that reaches about the same.
uniform float u_level, u_bias;
// 1 if there is a sea, and 0 if not.
uniform float u_has_sea;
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

vec4 sky_toward(vec3 direction) {
#if !defined(ROUGH)
    return textureCube(u_sky, direction.xzy);
#elif defined(CUBE_LOD)
    return CUBE_LOD(u_sky, direction.xzy, u_level);
#else
    return textureCube(u_sky, direction.xzy, u_bias);
#endif
}

// The sky, or below the horizon the sea that reflects it. Alpha falls with the sun's glare.
vec4 surroundings(vec3 direction) {
    float down = max(-direction.z, 0.0) * u_has_sea;
    vec4 waves = texture2D(u_waves, direction.xy * (u_sea_scale / (down + FARTHEST_WAVES)) + u_sea_place) - 0.5;
    vec2 slope = vec2(dot(waves, u_sea_east), dot(waves, u_sea_north)) * min(down / FLAT_WAVES, 1.0);
    vec4 sky = sky_toward(vec3(direction.xy + slope, direction.z + 2.0 * down));
    return vec4(water(sky.rgb, down * u_sea_steepness - dot(slope, direction.xy)), sky.a);
}

float incidence(vec3 ray, vec3 normal) {
    return max(-dot(ray, normal), LEAST_COSINE);
}

// Equation 1. Blur smooths the outline already, and a level bias needs the sweep to go on to the edge.
vec4 reflection(vec3 ray, vec3 normal) {
#ifdef ROUGH
    return surroundings(reflect(ray, normal));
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
