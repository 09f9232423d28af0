/* Between the user's bearings, in degrees, and the library's. */
#ifndef WATCH_ANGLE_H
#define WATCH_ANGLE_H

#include <math.h>
#include <stdbool.h>

#define DEGREE (M_PI / 180)

static inline double library_bearing(double degrees, bool compass)
{
    return remainder(compass ? 90 - degrees : degrees, 360) * DEGREE;
}

/* From 0 to 360. */
static inline double user_bearing(double radians, bool compass)
{
    const double degrees = compass ? 90 - radians / DEGREE : radians / DEGREE;
    return degrees - 360 * floor(degrees / 360);
}

#endif
