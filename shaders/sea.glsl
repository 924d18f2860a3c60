// The sea, as a plane that each pixel's ray meets. With MIRROR it also shows the objects, and with
// GLITTER the sun.

varying vec3 v_direction, v_fine, v_middle, v_coarse;
#ifdef MIRROR
varying vec2 v_mirror;
#endif

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a world direction, and from that to projective coordinates in each scale of waves.
uniform mat3 u_rays, u_fine, u_middle, u_coarse;
uniform vec4 u_mirror_place;

void main() {
    v_direction = u_rays * vec3(a_position, 1.0);
    v_fine = u_fine * v_direction;
    v_middle = u_middle * v_direction;
    v_coarse = u_coarse * v_direction;
#ifdef MIRROR
    v_mirror = a_position * u_mirror_place.xy + u_mirror_place.zw;
#endif
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves, u_mirror;
// A texel holds a slope and the same a quarter of a period later. These mix the two for the present time,
// and turn the result to east and north.
uniform vec4 u_fine_east, u_fine_north, u_middle_east, u_middle_north, u_coarse_east, u_coarse_north;
// u_level removes the texels' bias of 0.5. u_distance: the haze, and the lean of waves too small to draw.
uniform vec2 u_level, u_distance, u_wobble;
// u_glitter: the variance of the slopes that are too small to draw, close by and added at the horizon, and
// the strength of the sun.
uniform vec3 u_sun, u_glitter;
// Mip levels by which ripples blur the reflection.
uniform float u_blur;

void main() {
    vec4 fine = texture2DProj(u_waves, v_fine);
    vec4 middle = texture2DProj(u_waves, v_middle);
    vec4 coarse = texture2DProj(u_waves, v_coarse);
    vec2 slope = u_level + vec2(dot(fine, u_fine_east), dot(fine, u_fine_north))
        + vec2(dot(middle, u_middle_east), dot(middle, u_middle_north))
        + vec2(dot(coarse, u_coarse_east), dot(coarse, u_coarse_north));

    // Far off, mips flatten the waves, but the faces that show there lean toward the viewer. In the haze
    // that ends too, and the sea mirrors the horizon exactly.
    vec3 direction = normalize(v_direction);
    float clear = direction.z / (direction.z - u_distance.x);
    vec3 normal = normalize(vec3((slope - direction.xy * u_distance.y) * clear, 1.0));
    float cosine = -dot(direction, normal);
    // Equation 1. A ray that would go down meets the next wave, and comes up again.
    vec3 reflected = direction + 2.0 * cosine * normal;
    vec3 sky = textureCube(u_sky, vec3(reflected.x, abs(reflected.z), reflected.y), u_blur).rgb;
    float unshaded = 1.0;
#ifdef MIRROR
    vec4 object = texture2D(u_mirror, v_mirror + slope * u_wobble);
    unshaded -= object.a;
    sky = sky * unshaded + object.rgb;
#endif
    vec3 colour = water(u_fill, sky, cosine);

#ifdef GLITTER
    // A facet flashes if it has the slope that mirrors the sun into the eye. The unseen slopes spread about
    // the drawn one, and more widely far off, where the mips have taken more of them (Cox and Munk).
    vec3 halfway = u_sun - direction;
    vec2 missing = halfway.xy / halfway.z - slope;
    float sharpness = 1.0 / (u_glitter.x + u_glitter.y * (1.0 - clear));
    float through_clouds = 1.0 - textureCube(u_sky, u_sun.xzy).a;
    colour += u_sunlight * (exp2(-dot(missing, missing) * sharpness) * u_glitter.z * through_clouds * unshaded * clear);
#endif
    o_colour = vec4(colour, 1.0);
}
#endif
