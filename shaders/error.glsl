// The angle by which the mapping misplaces the clouds, as a heat map. Here place() is the ground itself.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
}
#endif

#ifdef FRAGMENT
// 1 / R.
uniform float u_per_radius;
// The steps along the scale for each doubling of the squared error, and where a squared radian lies on it.
uniform float u_steps_per_doubling, u_steps_at_one;
// The scale's first colour, and in each column the change over one step.
uniform vec3 u_first_colour;
uniform mat4 u_colour_steps;

// The shell's point over `ground`. Its height is 1 - (R - sqrt(R*R - d*d)), here through the conjugate.
vec3 lift(vec2 ground) {
    float sag = dot(ground, ground) * u_per_radius;
    return vec3(ground, 1.0 - sag / (1.0 + sqrt(max(1.0 - sag * u_per_radius, 0.0))));
}

// The offset keeps an error of 0 out of the logarithm.
vec3 heat(float error2) {
    float steps = log2(error2 + 1e-12) * u_steps_per_doubling + u_steps_at_one;
    vec4 passed = clamp(steps - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    return u_first_colour + (u_colour_steps * passed).rgb;
}

void main() {
#ifdef FLOOR
    // A floor is solved for each pixel, so it has no error.
    if (within_limb() < 0.0) discard;
    o_colour = as_it_is(vec4(u_first_colour, 1.0));
#else
    o_colour = as_it_is(vec4(heat(chord2(normalize(v_direction), normalize(lift(place())))), 1.0));
#endif
}
#endif
