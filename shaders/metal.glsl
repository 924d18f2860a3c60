// A tinted mirror.

#ifdef FRAGMENT
// How far the surroundings lose their own colour. Three channels exaggerate what a tint does to coloured light:
// a blue sky would turn gold green.
uniform float u_greying;

const vec3 GREY = vec3(0.25, 0.45, 0.3);

void main() {
    vec3 normal = normalize(v_normal);
    vec3 ray = normalize(v_ray);
    vec4 seen = reflection(ray, normal);
    vec3 light = mix(seen.rgb, vec3(dot(seen.rgb, GREY)), u_greying) + highlight(seen);
    o_colour = vec4(light * mix(u_tint, vec3(1.0), grazing(incidence(ray, normal))), 1.0);
}
#endif
