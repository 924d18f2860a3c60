// The opacity() of a flat layer along the light, whose image arrives shifted that way. It is a RELIEF or a PHOTO.

#ifdef FRAGMENT
// Mip levels by which a shadow's edge is softer than the cloud's.
uniform float u_softness;

float opacity() {
    vec4 wave = waves();
    vec4 texel = texture2D(u_image, shifted_place(wave), u_softness);
#ifdef PHOTO
    return photo_opacity(texel, wave, 1.0);
#else
    return relief_opacity(texel, wave);
#endif
}
#endif
