// Lines, or anything else, in one premultiplied colour.

#ifdef VERTEX
attribute vec3 a_position;
uniform mat4 u_camera;
// How far they are moved aside, in clip space.
uniform vec2 u_aside;

void main() {
    vec4 clip = u_camera * vec4(a_position, 1.0);
    gl_Position = vec4(clip.xy + u_aside * clip.w, clip.zw);
}
#endif

#ifdef FRAGMENT
uniform vec4 u_colour;

void main() {
    o_colour = u_colour;
}
#endif
