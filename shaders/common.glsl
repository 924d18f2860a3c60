// Shared by the shaders that draw the cube map. Directions are x east, y north, z up.

// GLSL ES 1.00 makes gl_FragCoord mediump, which cannot tell the pixels of a large face apart.
#ifdef GL_ES
varying vec3 v_pixel;
#endif

#ifdef VERTEX
uniform mat4 u_camera;
// Half the width of the face, in pixels.
uniform float u_half_width;

void project(vec3 direction) {
    gl_Position = u_camera * vec4(direction, 1.0);
#ifdef GL_ES
    v_pixel = vec3((gl_Position.xy + gl_Position.w) * u_half_width, gl_Position.w);
#endif
}
#endif

#ifdef FRAGMENT
// From -0.5 to 0.5 of an 8-bit step. The plastic number's low-discrepancy sequence spreads it evenly.
float dither_at(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) / 255.0 - 0.5 / 255.0;
}

float dither() {
#ifdef GL_ES
    return dither_at(floor(v_pixel.xy / v_pixel.z) + 0.5);
#else
    return dither_at(gl_FragCoord.xy);
#endif
}

// The squared chord between two unit vectors: the angle squared when that is small, and 4 when they are
// opposed. Unlike 1 - dot(a, b) it keeps its precision near 0 in 24-bit floats.
float chord2(vec3 a, vec3 b) {
    vec3 between = a - b;
    return dot(between, between);
}
#endif
