// The sea, as a plane that each pixel's ray meets. With MIRROR it also shows the objects, and with
// GLITTER the sun.

varying vec3 v_direction, v_fine, v_middle, v_coarse;
varying vec2 v_mirror;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a world direction, and from that to projective coordinates in each scale of waves.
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
// A texel holds a slope and the same a quarter of a period later. These mix the two for the present time,
// and turn the result to east and north.
uniform vec4 u_fine_east, u_fine_north, u_middle_east, u_middle_north, u_coarse_east, u_coarse_north;
// This removes the texels' bias of 0.5.
uniform vec2 u_unbias;
// The sine of the depression at which the sea is half lost in haze.
uniform float u_haze;
// How far toward the viewer the visible faces lean of waves that are too small to draw.
uniform float u_lean;
// Mip levels by which ripples blur the reflection.
uniform float u_blur;
// How far a slope of 1 moves the look-up of the mirrored objects.
uniform vec2 u_wobble;
uniform vec3 u_sun;
// The variance of the slopes that are too small to draw, close by, and what is added to it at the horizon.
uniform float u_near_variance, u_far_variance;
uniform float u_glitter_strength;

vec2 slope_of_waves() {
    vec4 fine = texture2DProj(u_waves, v_fine);
    vec4 middle = texture2DProj(u_waves, v_middle);
    vec4 coarse = texture2DProj(u_waves, v_coarse);
    return u_unbias + vec2(dot(fine, u_fine_east), dot(fine, u_fine_north))
        + vec2(dot(middle, u_middle_east), dot(middle, u_middle_north))
        + vec2(dot(coarse, u_coarse_east), dot(coarse, u_coarse_north));
}

// Equation 1. A ray that would go down meets the next wave, and comes up again.
vec3 reflected_sky(vec3 direction, vec3 normal, float cosine) {
    vec3 reflected = direction + 2.0 * cosine * normal;
    return textureCube(u_sky, vec3(reflected.x, abs(reflected.z), reflected.y), u_blur).rgb;
}

// A facet flashes if it has the slope that mirrors the sun into the eye. The unseen slopes spread about the drawn
// one, and more widely far off, where the mips have taken more of them (Cox and Munk).
float glitter(vec3 direction, vec2 slope, float clear) {
    vec3 halfway = u_sun - direction;
    vec2 missing = halfway.xy / halfway.z - slope;
    float sharpness = 1.0 / (u_near_variance + u_far_variance * (1.0 - clear));
    float through_clouds = 1.0 - textureCube(u_sky, u_sun.xzy).a;
    return exp2(-dot(missing, missing) * sharpness) * u_glitter_strength * through_clouds * clear;
}

void main() {
    vec2 slope = slope_of_waves();
    vec3 direction = normalize(v_direction);
    // In the haze the waves end, and the sea mirrors the horizon exactly.
    float clear = direction.z / (direction.z - u_haze);
    vec3 normal = normalize(vec3((slope - direction.xy * u_lean) * clear, 1.0));
    float cosine = -dot(direction, normal);
    vec3 sky = reflected_sky(direction, normal, cosine);
    float unshaded = 1.0;
#ifdef MIRROR
    vec4 object = texture2D(u_mirror, v_mirror + slope * u_wobble);
    unshaded -= object.a;
    sky = sky * unshaded + object.rgb;
#endif
    vec3 colour = water(sky, cosine);
#ifdef GLITTER
    colour += u_sunlight * (glitter(direction, slope, clear) * unshaded);
#endif
    o_colour = vec4(colour, 1.0);
}
#endif
