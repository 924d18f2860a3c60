// The mesh's edges in one colour or, with DOTS, its keypoints as discs.

varying vec2 v_corner;

#ifdef VERTEX
attribute vec3 a_position;
attribute vec2 a_extra;
uniform mat4 u_camera;
// In clip space: a disc's radius, or how far the lines are moved aside.
uniform vec2 u_spread;

void main() {
    vec4 clip = u_camera * vec4(a_position, 1.0);
#ifdef DOTS
    v_corner = a_extra;
#else
    v_corner = vec2(1.0);
#endif
    gl_Position = vec4(clip.xy + v_corner * u_spread * clip.w, clip.zw);
}
#endif

#ifdef FRAGMENT
uniform vec4 u_colour;
uniform float u_pixels;

void main() {
#ifdef DOTS
    o_colour = u_colour * clamp((1.0 - length(v_corner)) * u_pixels, 0.0, 1.0);
#else
    o_colour = u_colour;
#endif
}
#endif
