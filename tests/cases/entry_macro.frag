// The entry point as a macro.
#define mainImage(o, p) o.rg = p / iResolution.xy + float(HW_PERFORMANCE)
