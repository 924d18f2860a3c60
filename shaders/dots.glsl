// Discs of one size on screen. Each is a triangle around the unit circle, whose corner is in a_extra.

varying vec2 v_corner;

#ifdef VERTEX
attribute vec3 a_position;
attribute vec2 a_extra;
uniform mat4 u_camera;
// In clip space.
uniform vec2 u_radius;

void main() {
    vec4 clip = u_camera * vec4(a_position, 1.0);
    v_corner = a_extra;
    gl_Position = vec4(clip.xy + a_extra * u_radius * clip.w, clip.zw);
}
#endif

#ifdef FRAGMENT
uniform vec4 u_colour;
// The radius in pixels, the last of which fades.
uniform float u_pixels;

void main() {
    o_colour = u_colour * clamp((1.0 - length(v_corner)) * u_pixels, 0.0, 1.0);
}
#endif
