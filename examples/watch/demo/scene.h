/* Simulates a distant source heard by an array in impulsive noise. */
#ifndef WATCH_DEMO_SCENE_H
#define WATCH_DEMO_SCENE_H

#include <stdbool.h>
#include <stddef.h>

struct scene {
    size_t sensors;
    const double *xy; /* metres, two to a sensor */
    double rate, speed;
    double carrier;   /* 0 for real samples, else IQ pairs */
    double low, high; /* the source's band in Hz */
    double bearing;   /* degrees anticlockwise from the x axis */
    double level;     /* the source's root mean square, where the quiet noise has 1 */
    double bursts;    /* the chance that the noise in a stretch of 64 samples is 20 dB louder */
    unsigned short random[3];
};

/* Writes the next `count` snapshots, interleaved. */
void scene_render(struct scene *scene, double *samples, size_t count);

#endif
