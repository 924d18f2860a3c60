// The sea's surface: a plane that each pixel's ray meets, with one patch of waves laid on it at three sizes.
// With MIRROR the objects show in it.

varying vec3 v_direction;
// A projective look-up ignores z, so each carries there something of the clearness: itself, how far it blurs, and how
// far it draws the reflection up. With three parts they would be packed, and take instructions to unpack.
varying vec4 v_fine, v_middle, v_coarse;
varying vec2 v_mirror;
// The unit direction, and the clearness: 1 close by, and 0 at the horizon, where the waves end in the haze.
varying vec4 v_sight;

#ifdef VERTEX
// From -1 to 1 across the picture, and from 0 at the sea's top row to 1 at its bottom one.
attribute vec2 a_position;
// That top row, in clip space.
uniform float u_top;
// The sine of the depression at which the sea is half lost in haze.
uniform float u_haze;
// From clip space to a world direction, and from that to projective coordinates in each size of the patch.
uniform mat3 u_rays, u_fine, u_middle, u_coarse;
// From clip space to the picture of the mirrored objects.
uniform vec2 u_mirror_scale, u_mirror_origin;
// The mip level to which unseen waves blur the sky, and the bias that reaches about the same.
uniform float u_level, u_bias;
// How far above the mirrored direction they draw the reflection.
uniform float u_streak;

// The blur is whole from this clearness on.
const float BLURRED_FROM = 0.7;

float blur(float clear) {
#ifdef HAS_LOD
    return u_level * unit(clear / BLURRED_FROM);
#else
    return u_bias * unit(clear / BLURRED_FROM);
#endif
}

void main() {
    vec2 clip = vec2(a_position.x, mix(u_top, -1.0, a_position.y));
    v_direction = u_rays * vec3(clip, 1.0);
    vec3 direction = normalize(v_direction);
    float down = max(-direction.z, 0.0);
    float clear = down / (down + u_haze);
    v_sight = vec4(direction, clear);
    v_fine = vec4(u_fine * v_direction, clear).xywz;
    v_middle = vec4(u_middle * v_direction, blur(clear)).xywz;
    v_coarse = vec4(u_coarse * v_direction, u_streak * clear).xywz;
    v_mirror = clip * u_mirror_scale + u_mirror_origin;
    gl_Position = vec4(clip, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves, u_mirror;
// A texel holds a slope and the same a quarter of a period later. These mix the two for the present time, into the
// slope to the east and to the north, and the roughness.
uniform mat4 u_fine_mix, u_middle_mix, u_coarse_mix;
// What those three are for texels of 0.
uniform vec3 u_unbias;
// How far a slope of 1 moves the look-up of the mirrored objects, and how much of them shows.
uniform vec2 u_wobble;
uniform float u_mirror_share;

// Written out, so that each term is one instruction.
vec3 added(vec3 sum, mat4 by, vec4 texel) {
    return sum + by[0].xyz * texel.x + by[1].xyz * texel.y + by[2].xyz * texel.z + by[3].xyz * texel.w;
}

// The slope, and in z how rough the water is: 1 on average, more on a crest or in a gust, and less in a slick.
vec3 waves_of(vec4 fine, vec4 middle, vec4 coarse) {
    return added(added(added(u_unbias, u_fine_mix, fine), u_middle_mix, middle), u_coarse_mix, coarse);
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
    return texture2DProj(u_waves, v_fine.yxw * vec3(times, times, 1.0), -levels) - 0.5;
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
