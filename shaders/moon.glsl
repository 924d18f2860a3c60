// The moon, in the direction u_moon.

// The unit vector toward the sun, across the disc, up it, and toward the viewer.
varying vec3 v_sun;

#ifdef VERTEX
uniform vec3 u_moon, u_sun;

void main() {
    spread(u_moon, u_radius);
    v_sun = vec3(dot(u_sun, across(u_moon)), dot(u_sun, upward(u_moon)), -dot(u_sun, u_moon));
}
#endif

#ifdef FRAGMENT
// The colour of its lit part.
uniform vec3 u_colour;
// The radius in pixels, over one of which an edge fades.
uniform float u_pixels;

// How far the seas darken it, and the Earth lights its night.
const float SEAS = 0.24, EARTHSHINE = 0.03;

// 1 at `middle`, and 0 from 1 / sqrt(narrowness) away.
float blot(vec2 middle, float narrowness) {
    vec2 away = v_corner - middle;
    return unit(1.0 - narrowness * dot(away, away));
}

// Imbrium, Procellarum, Serenitatis and Tranquillitatis, roughly.
float seas() {
    return unit(blot(vec2(-0.25, 0.52), 9.0) + blot(vec2(-0.55, 0.0), 5.0) + blot(vec2(0.27, 0.43), 20.0)
        + blot(vec2(0.52, 0.08), 11.0));
}

// The moon's dust is about as bright at its edge as in its middle, wherever the sun reaches.
void main() {
    float inside = 1.0 - dot(v_corner, v_corner);
    vec3 normal = vec3(v_corner, sqrt(unit(inside)));
    float lit = unit(dot(normal, v_sun) * u_pixels + 0.5) * unit(0.5 * inside * u_pixels + 0.5);
#ifndef LINEAR
    lit = max(lit, EARTHSHINE * step(0.0, inside)) * (1.0 - SEAS * seas());
#endif
    o_colour = added(u_colour * lit);
}
#endif
