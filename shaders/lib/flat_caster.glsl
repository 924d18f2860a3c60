// The opacity() of a flat layer along the light, whose image arrives shifted that way. It is a RELIEF or a PHOTO.

#ifdef FRAGMENT
float opacity() {
    vec4 wave = waves();
    vec4 texel = texture2D(u_image, shifted_place(wave), u_level_bias);
#ifdef PHOTO
    return photo_opacity(texel, wave, 1.0);
#else
    return relief_opacity(texel, wave);
#endif
}
#endif
