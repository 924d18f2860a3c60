// skycube's light, air and shadows for a host's terrain, in GLSL 1.20. This part suits either stage.
//
// A point is in metres from the eye, in the host's axes, and a normal is a unit vector. Light is linear Rec. 709 in
// the unit of a half-float cube map: its luminance times nits_per_unit is cd/m2.

uniform vec4 skycube[23];

#define SKYCUBE_UP skycube[0].xyz
#define SKYCUBE_EYE_ALTITUDE skycube[0].w
#define SKYCUBE_TO_LIGHT skycube[1].xyz
#define SKYCUBE_LIGHT skycube[2].rgb
// The extinction for each metre: at sea level of the air and of the aerosol, in fog, and in any cloud at the eye.
#define SKYCUBE_AIR skycube[3].rgb
#define SKYCUBE_AEROSOL skycube[4].rgb
#define SKYCUBE_FOG skycube[3].w
#define SKYCUBE_CLOUD skycube[4].w
// The altitudes of the nearest clouds below the eye and above it.
#define SKYCUBE_FLOOR skycube[5].x
#define SKYCUBE_CEILING skycube[5].y
#define SKYCUBE_PER_REACH skycube[5].z
#define SKYCUBE_SATURATION skycube[5].w
// Then come three rows of the shadows' matrix, three of the grade, and nine terms of the ambient light. The last two
// are the first rows of the turn into the cube map's axes, with up between them.

const float SKYCUBE_EARTH_RADIUS = 6371000.0;

// The square of a point's distance on the level.
float skycube_range2(vec3 point) {
    vec3 level = point - SKYCUBE_UP * dot(point, SKYCUBE_UP);
    return dot(level, level);
}

// Lowers a point of a flat map by the Earth's curve, so that the ground's horizon is the sky's.
vec3 skycube_curved(vec3 point) {
    return point - SKYCUBE_UP * (skycube_range2(point) / (2.0 * SKYCUBE_EARTH_RADIUS));
}

// The light of a white, matt surface in the sun or, at night, the moon, before any shadow.
vec3 skycube_direct(vec3 normal) {
    return SKYCUBE_LIGHT * max(dot(normal, SKYCUBE_TO_LIGHT), 0.0);
}

// The same in the light of the sky alone.
vec3 skycube_ambient(vec3 n) {
    vec3 first = skycube[13].rgb * n.y + skycube[14].rgb * n.z + skycube[15].rgb * n.x;
    vec3 second = skycube[16].rgb * (n.x * n.y) + skycube[17].rgb * (n.y * n.z) + skycube[19].rgb * (n.x * n.z)
        + skycube[18].rgb * (3.0 * n.z * n.z - 1.0) + skycube[20].rgb * (n.x * n.x - n.y * n.y);
    return max(skycube[12].rgb + first + second, 0.0);
}

// For skycube_shadow(). Give it the point before skycube_curved().
vec3 skycube_shadow_place(vec3 point) {
    vec4 whole = vec4(point, 1.0);
    return vec3(dot(skycube[6], whole), dot(skycube[7], whole), dot(skycube[8], whole));
}

// The metres of sea-level air and aerosol on a path of this length between two altitudes. Each thins out
// exponentially along the path's mean slope, which the Earth's curve keeps from being 0 on a long one.
vec2 skycube_amounts(float low, float high, float distance) {
    const vec2 SCALE_HEIGHTS = vec2(8000.0, 1200.0);
    vec2 grazing = sqrt(2.0 / 3.1416 * SCALE_HEIGHTS / SKYCUBE_EARTH_RADIUS);
    float turn = distance / SKYCUBE_EARTH_RADIUS;
    vec2 slope = (high - low) / distance - 0.5 * turn + min(vec2(0.3 * turn), grazing);
    vec2 falls = max(distance * slope / SCALE_HEIGHTS, 0.01);
    return distance * exp(-low / SCALE_HEIGHTS) * (1.0 - exp(-falls)) / falls;
}

// The same for fog, which is even up to 120 m and thins to nothing at 300 m.
float skycube_fog_amount(float low, float high, float distance) {
    float share = clamp((300.0 - low) / (high - low + 0.01), 0.0, 1.0);
    vec2 heights = low + (high - low) * share * vec2(0.25, 0.75);
    return distance * share * dot(clamp((300.0 - heights) / 180.0, 0.0, 1.0), vec2(0.5));
}

// What the air and the fog let through of a point's light. The point is as it is drawn, and its altitude is in
// metres above the sea.
vec3 skycube_transmittance(vec3 point, float altitude) {
    float distance = length(point) + 0.01;
    float low = max(min(altitude, SKYCUBE_EYE_ALTITUDE), 0.0);
    float high = max(max(altitude, SKYCUBE_EYE_ALTITUDE), 0.0);
    vec2 amounts = skycube_amounts(low, high, distance);
    float fog = SKYCUBE_FOG * skycube_fog_amount(low, high, distance);
    return exp(-SKYCUBE_AIR * amounts.x - SKYCUBE_AEROSOL * amounts.y - fog);
}

// For skycube_veiled(), from the same two: how far the point is behind the clouds that way, and how far it has given
// way to the sky at the end of its reach.
vec2 skycube_veil(vec3 point, float altitude) {
    const float PASSAGE = 200.0, FADES_FROM = 0.6;
    float beyond = clamp(max(SKYCUBE_FLOOR - altitude, altitude - SKYCUBE_CEILING) / PASSAGE, 0.0, 1.0);
    float behind = max(beyond, 1.0 - exp(-SKYCUBE_CLOUD * length(point)));
    return vec2(behind, smoothstep(FADES_FROM, 1.0, sqrt(skycube_range2(point)) * SKYCUBE_PER_REACH));
}

// The look-up for a direction in either cube map.
vec3 skycube_lookup(vec3 direction) {
    return vec3(dot(skycube[21].xyz, direction), dot(SKYCUBE_UP, direction), dot(skycube[22].xyz, direction));
}
