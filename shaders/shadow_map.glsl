// One caster's shadow on a level square, to be blended over the light that the others have left.

#ifdef FRAGMENT
// The share of the light that opaque cloud stops.
uniform float u_strength;

// Shadows fade out between these parts of the way from the square's middle to its side, so that it has no edge.
const float WHOLE_TO = 0.7, NONE_FROM = 0.97;

void main() {
    float within = 1.0 - smoothstep(WHOLE_TO, NONE_FROM, length(v_direction.xy));
    o_colour = vec4(0.0, 0.0, 0.0, opacity() * u_strength * within);
}
#endif
