// Whitecaps, to be blended over the sea. The roughness here is the height of the waves that break.

#ifdef FRAGMENT
uniform vec3 u_foam;
// The height from which a crest breaks.
uniform float u_breaking;
uniform float u_opacity;

// Foam is torn by ripples this many times finer than the finest waves, and by ones finer still.
const float TEARS = 3.0, BUBBLES = 13.0;
// How quickly a cap thickens above the breaking height, and how far below that the thin veins of old foam reach.
const float THICKENING = 3.0, VEIN_REACH = 0.55;
const float VEIN_NARROWNESS = 11.0, VEIN_OPACITY = 0.4;

void main() {
    float above = sharp_waves(1.5).z - u_breaking;
    vec4 tears = ripples(TEARS, 1.0);
    vec4 bubbles = ripples(BUBBLES, 1.0);
    float cap = unit((above + 0.6 * (tears.x + bubbles.x)) * THICKENING);
    float vein = unit(1.0 - abs(tears.z + 0.6 * bubbles.z) * VEIN_NARROWNESS) * unit(above / VEIN_REACH + 1.0);
    float cover = max(cap, vein * vein * VEIN_OPACITY);
    o_colour = vec4(u_foam, 1.0) * (cover * u_opacity * v_sight.w);
}
#endif
