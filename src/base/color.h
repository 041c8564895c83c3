// Colours as people type them, and as WCAG measures them. Channels are sRGB, from 0 to 1.
#pragma once

// Reads #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba() or a CSS colour name.
bool color_parse(const char *text, float rgba[4]);

// Writes #rrggbb, or #rrggbbaa when not opaque.
void color_format(const float rgba[4], char text[10]);

float color_to_linear(float channel);
float color_luminance(const float rgb[3]);
float color_contrast(float luminance, float other_luminance);
