// Drawing into a face of the cube map. Directions are x east, y north, z up.

varying vec3 v_direction;
// GLSL ES 1.00 makes gl_FragCoord mediump, which cannot tell the pixels of a large face apart.
#ifdef GL_ES
varying vec3 v_pixel;
#endif

#ifdef VERTEX
attribute vec3 a_position;
// From a direction to clip space.
uniform mat4 u_camera;
// Half the width of the face, in pixels.
uniform float u_half_width;

// Puts the vertex in this direction.
void project(vec3 direction) {
    v_direction = direction;
    gl_Position = u_camera * vec4(direction, 1.0);
#ifdef GL_ES
    v_pixel = vec3((gl_Position.xy + gl_Position.w) * u_half_width, gl_Position.w);
#endif
}
#endif

#ifdef FRAGMENT
float dither() {
#ifdef GL_ES
    return dither_at(floor(v_pixel.xy / v_pixel.z) + 0.5);
#else
    return dither_at(gl_FragCoord.xy);
#endif
}
#endif
