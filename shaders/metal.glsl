// A tinted mirror.

#ifdef FRAGMENT
// How far the surroundings lose their own colour. Three channels exaggerate what a tint does to coloured light:
// a blue sky would turn gold green.
uniform float u_greying;
// The tint of dim light. A tone curve pales what is bright and deepens what is dark, so one tint for both looks
// like paint.
uniform vec3 u_dim_tint;

const vec3 GREY = vec3(0.35, 0.45, 0.2);

void main() {
    vec3 ray = normalize(v_ray);
    vec3 normal = normal_at(ray);
    vec4 seen = reflection(ray, normal);
    float grey = dot(seen.rgb, GREY);
    vec3 light = mix(seen.rgb, vec3(grey), u_greying) + highlight(seen);
    vec3 tint = mix(u_dim_tint, u_tint, grey * grey);
    o_colour = vec4(light * mix(tint, vec3(1.0), rim(ray, normal)), 1.0);
}
#endif
