// Where there is cloud, for the picture and the shadows alike. src/sky/look/weather.rs does the same on the CPU.
//
// Against tiling, four long waves shift the image and thin it. src/mapping/weather.rs has them.

#ifdef MAPS
// Each wave's phase overhead, in cycles from 0 to 1, and its change for a cloud height east and north.
uniform vec4 u_phase, u_phase_east, u_phase_north;

vec4 phase() {
    return u_phase + ground().x * u_phase_east + ground().y * u_phase_north;
}
#endif

#ifndef EXACT
varying vec4 v_phase;
#endif

#ifdef VERTEX
void pass_phase() {
#ifdef MAPS
    v_phase = phase();
#endif
}
#endif

#ifdef FRAGMENT
// How far each wave shifts the texture's two coordinates.
uniform vec4 u_shift_u, u_shift_v;
// Thin cloud is cut away. The share that is kept at no thickness, what a unit of thickness adds, and what each wave adds.
uniform float u_kept, u_kept_by_thickness;
uniform vec4 u_kept_by_waves;
// The opacity that a unit of thickness gives to cloud that grows where the image has none.
uniform float u_growth;
// How far a veil closes the gaps.
uniform float u_veil;

#ifndef MAPS
vec4 phase() {
    return v_phase;
}
#endif

vec4 waves() {
    return waves_at(phase());
}

vec2 shifted_place(vec4 wave) {
    return place() + vec2(dot(wave, u_shift_u), dot(wave, u_shift_v));
}

// The share that is left of a cloud of this thickness.
float uncut(float thickness, vec4 wave) {
    return unit(thickness * u_kept_by_thickness + u_kept + dot(wave, u_kept_by_waves));
}

// A relief's thickness (b) reaches outside its clouds (a), and they grow along it.
float relief_opacity(vec4 texel, vec4 wave) {
    const float GROWN_EDGE = 0.9;
    float grown = unit(texel.b * u_growth - 1.0 / GROWN_EDGE);
    return mix(max(texel.a, grown) * uncut(texel.b, wave), 1.0, u_veil);
}

// A photograph's cloud is told from blue sky by its red: 0 where that is half of the blue or less, and 1 where they
// are equal. The offset keeps black from dividing by 0.
float whiteness(vec4 texel) {
    return unit(2.2 * texel.r / (texel.b + 0.02) - 1.15);
}

// The share of a photograph that is left, before the veil, when its blue sky is this far cleared.
float photo_kept(vec4 texel, vec4 wave, float cleared) {
    float white = whiteness(texel);
    return uncut(white, wave) * (1.0 - (1.0 - white) * cleared);
}

float photo_opacity(vec4 texel, vec4 wave, float cleared) {
    return mix(texel.a * photo_kept(texel, wave, cleared), 1.0, u_veil);
}
#endif
