int gamut_pack(const float* colour, int dither);
