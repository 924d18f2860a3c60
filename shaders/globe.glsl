// A sphere in the outside view, shaded from its middle to its limb.

varying vec4 v_colour;

#ifdef VERTEX
// On a unit sphere that hangs from the origin.
attribute vec3 a_position;
// Orthographic.
uniform mat4 u_camera;
// The z of its top, and its depth in clip space.
uniform float u_radius, u_top, u_depth;
uniform vec3 u_to_eye;
uniform vec4 u_middle, u_limb;

void main() {
    vec3 up = vec3(0.0, 0.0, 1.0);
    float aslant = 1.0 - abs(dot(a_position + up, u_to_eye));
    v_colour = mix(u_middle, u_limb, aslant * aslant);
    gl_Position = vec4((u_camera * vec4(a_position * u_radius + up * u_top, 1.0)).xy, u_depth, 1.0);
}
#endif

#ifdef FRAGMENT
void main() {
    o_colour = v_colour;
}
#endif
