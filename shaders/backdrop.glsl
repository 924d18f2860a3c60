// The cube map as seen directly. With TO_LIGHT or TO_DISPLAY its values are changed into the other kind, by the
// tone curve or, if the sky is PLAIN, by sRGB's.

varying vec3 v_lookup;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a world direction.
uniform mat3 u_rays;

void main() {
    v_lookup = (u_rays * vec3(a_position, 1.0)).xzy;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
// A sampler of GLSL ES may otherwise end at 2.
#ifdef GL_ES
precision mediump samplerCube;
#endif
uniform samplerCube u_sky;
// The grade, or with TO_LIGHT its inverse.
uniform mat3 u_grade;
uniform float u_saturation;

vec3 converted(vec3 value) {
#if defined(TO_LIGHT) && defined(PLAIN)
    return decode_srgb(value);
#elif defined(TO_LIGHT)
    return max(u_grade * untone(value, u_saturation), 0.0);
#elif defined(TO_DISPLAY) && defined(PLAIN)
    return encode_srgb(value);
#elif defined(TO_DISPLAY)
    return skycube_tone(u_grade * value, u_saturation) + dither_at(gl_FragCoord.xy);
#else
    return value;
#endif
}

void main() {
    o_colour = vec4(converted(textureCube(u_sky, v_lookup).rgb), 1.0);
}
#endif
