// The sea's surface: a plane that each pixel's ray meets, with one patch of waves laid on it at three sizes.
// With MIRROR the objects show in it.

varying vec3 v_direction, v_fine, v_middle, v_coarse;
varying vec2 v_mirror;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a world direction, and from that to projective coordinates in each size of the patch.
uniform mat3 u_rays, u_fine, u_middle, u_coarse;
// From clip space to the picture of the mirrored objects.
uniform vec2 u_mirror_scale, u_mirror_origin;

void main() {
    v_direction = u_rays * vec3(a_position, 1.0);
    v_fine = u_fine * v_direction;
    v_middle = u_middle * v_direction;
    v_coarse = u_coarse * v_direction;
    v_mirror = a_position * u_mirror_scale + u_mirror_origin;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves, u_mirror;
// A texel holds a slope and the same a quarter of a period later. These mix the two for the present time, into
// the slope to the east and to the north, and the roughness.
uniform vec4 u_fine_east, u_fine_north, u_fine_rough;
uniform vec4 u_middle_east, u_middle_north, u_middle_rough;
uniform vec4 u_coarse_east, u_coarse_north, u_coarse_rough;
// What those three are for texels of 0.
uniform vec3 u_unbias;
// The sine of the depression at which the sea is half lost in haze.
uniform float u_haze;
// How far a slope of 1 moves the look-up of the mirrored objects, and how much of them shows.
uniform vec2 u_wobble;
uniform float u_mirror_share;

// The slope, and in z how rough the water is: 1 on average, more on a crest or in a gust, and less in a slick.
vec3 waves_of(vec4 fine, vec4 middle, vec4 coarse) {
    return u_unbias + vec3(dot(fine, u_fine_east), dot(fine, u_fine_north), dot(fine, u_fine_rough))
        + vec3(dot(middle, u_middle_east), dot(middle, u_middle_north), dot(middle, u_middle_rough))
        + vec3(dot(coarse, u_coarse_east), dot(coarse, u_coarse_north), dot(coarse, u_coarse_rough));
}

vec3 filtered_waves() {
    return waves_of(texture2DProj(u_waves, v_fine), texture2DProj(u_waves, v_middle), texture2DProj(u_waves, v_coarse));
}

// The same from mip levels that are finer by `levels`, for what must not be averaged away.
vec3 sharp_waves(float levels) {
    vec4 fine = texture2DProj(u_waves, v_fine, -levels);
    vec4 middle = texture2DProj(u_waves, v_middle, -levels);
    return waves_of(fine, middle, texture2DProj(u_waves, v_coarse, -levels));
}

// The patch about 0 at a fraction of its finest size. `times` is whole, so that this wraps where that does.
vec4 ripples(float times, float levels) {
    return texture2DProj(u_waves, v_fine.yxz * vec3(times, times, 1.0), -levels) - 0.5;
}

// 1 close by, and 0 at the horizon, where the waves end in the haze.
float clearness(vec3 direction) {
    return direction.z / (direction.z - u_haze);
}

// Premultiplied.
vec4 mirrored_objects(vec2 slope) {
#ifdef MIRROR
    return texture2D(u_mirror, v_mirror + slope * u_wobble) * u_mirror_share;
#else
    return vec4(0.0);
#endif
}
#endif
