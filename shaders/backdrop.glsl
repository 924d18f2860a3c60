// The cube map as seen directly. With TO_LIGHT or TO_DISPLAY its values are changed into the other kind, by the
// tone curve or, if the sky is PLAIN, by sRGB's. Directions are in the cube map's axes.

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
    o_colour = vec4(converted(textureCube(u_sky, v_direction).rgb), 1.0);
}
#endif
