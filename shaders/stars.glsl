// The stars. a_position is a star's equatorial direction, and a_extra.z its illuminance in microlux.

varying float v_peak;

#ifdef VERTEX
// From equatorial directions to the world's.
uniform mat3 u_turn;
// The light at a star's middle for each microlux, in the cube map's units.
uniform float u_gain;
// The optical depth straight up.
uniform float u_depth;
// The light of the sky around it.
uniform float u_background;

// The Earth's curve keeps a level path through the air from being longer than one of this rise.
const float LEAST_RISE = 0.03;

void main() {
    vec3 centre = u_turn * a_position;
    float light = a_extra.z * u_gain * exp(-u_depth / max(centre.z, LEAST_RISE));
#ifdef LINEAR
    v_peak = light;
    spread(centre, u_radius);
#else
    // Display values go about as the square root of light. A star too bright for them grows instead.
    float step_up = sqrt(u_background + light) - sqrt(u_background);
    v_peak = min(step_up, 1.5);
    spread(centre, u_radius * clamp(sqrt(step_up), 1.0, 1.8));
#endif
}
#endif

#ifdef FRAGMENT
// Its mean over the unit circle is a third.
void main() {
    float falloff = unit(1.0 - dot(v_corner, v_corner));
    o_colour = added(vec3(v_peak * falloff * falloff));
}
#endif
