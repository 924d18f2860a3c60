// Leaving the sun or the moon out of a cube map's light, so that spot.glsl can add it apart.

#ifdef FRAGMENT
// The unit vector toward it, and the squared chord within which light is its own. That is 0 if there is none.
uniform vec4 u_spot;
// The light there that is the sky's.
uniform float u_behind_spot;

vec3 without_spot(vec3 light, vec3 direction) {
    return chord2(normalize(direction), u_spot.xyz) < u_spot.w ? min(light, u_behind_spot) : light;
}
#endif
