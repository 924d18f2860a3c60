// One caster's shadow, to be blended over the sea or a lower layer.

#if defined(FRAGMENT) != defined(AT_KEYPOINTS)
#define LIGHTS
#endif

#ifdef LIGHTS
// The share of a full shadow that opaque cloud casts, and what a full shadow takes away.
uniform float u_strength, u_darkening;
// The steepness at which shadows are half lost, and the halvings by the air straight down.
uniform float u_fade, u_air;
// The unit vector toward the sun or the moon.
uniform vec3 u_sun;
// How far the middle of its glitter gives way to the colour of water without any.
uniform float u_glitter;
uniform vec3 u_unlit;

// The glitter halves for each 1/20 of the squared slope that mirrors the sun.
const float GLITTER_SHARPNESS = 20.0;

float glitter(vec3 direction) {
    vec3 halfway = u_sun - direction;
    vec2 slope = halfway.xy / halfway.z;
    return u_glitter * exp2(-GLITTER_SHARPNESS * dot(slope, slope));
}

// `steep` is the sine of the angle at which the unit vector `direction` meets the surface.
vec4 shadow(vec3 direction, float steep, float opacity) {
    float share = opacity * u_strength * steep / (steep + u_fade) * exp2(-u_air / steep);
    vec4 darkened = vec4(0.0, 0.0, 0.0, u_darkening);
    return mix(darkened, vec4(u_unlit * (1.0 - u_darkening), 1.0), glitter(direction)) * share;
}
#endif

#ifdef AT_KEYPOINTS
varying vec4 v_shadow;

#ifdef VERTEX
// A place on the surface, in units of its depth, and the opacity of the cloud that shades it.
attribute vec3 a_position;
// From a world direction to clip space's x, y and w.
uniform mat3 u_camera;

void main() {
    vec3 ray = vec3(a_position.xy, -1.0);
    vec3 clip = u_camera * ray;
    v_shadow = shadow(normalize(ray), -normalize(ray).z, a_position.z);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
#else
void main() {
    o_colour = v_shadow;
}
#endif

#elif defined(FRAGMENT)
void main() {
    o_colour = shadow(normalize(v_direction), steepness(), opacity());
}
#endif
