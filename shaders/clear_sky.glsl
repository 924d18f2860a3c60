// What lies behind the clouds. Its colour is solved at the vertices, and the brightest light is added for each
// pixel: its disc, its glow, and in alpha its glare.

varying vec3 v_colour;

#ifdef VERTEX
attribute vec3 a_extra;

void main() {
    project(a_position);
    v_colour = a_extra;
}
#endif

#ifdef FRAGMENT
// The unit vector toward the light.
uniform vec3 u_key;
// The colours at the middle of its disc and of its glow.
uniform vec3 u_disc, u_glow;
// One over the squared radius of the disc, and of the glare.
uniform vec2 u_narrowness;
// What the glare's middle takes from alpha, and what is taken everywhere.
uniform float u_glare, u_openness;
// The sine of the horizon's elevation.
uniform float u_horizon;

// What an eye or a lens spreads around a bright light. It falls to a half at three and a half degrees.
vec3 with_glow(vec3 colour, float from_key) {
    return colour + (1.0 - colour) * u_glow / (1.0 + 270.0 * from_key);
}

void main() {
    vec3 direction = normalize(v_direction);
    float from_key = chord2(direction, u_key);
    vec2 falloff = clamp(1.0 - from_key * u_narrowness, 0.0, 1.0) * step(u_horizon, direction.z);
#ifdef LINEAR
    vec3 colour = v_colour;
#else
    vec3 colour = with_glow(v_colour, from_key) + dither();
#endif
    o_colour = vec4(colour + u_disc * falloff.x, 1.0 - u_openness - u_glare * falloff.y * falloff.y);
}
#endif
