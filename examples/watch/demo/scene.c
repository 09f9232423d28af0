#include "scene.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

/* The source is a few tones, drawn afresh for each stretch. A tone can be delayed exactly. */
enum { TONES = 6, STRETCH = 64 };

static double gaussian(struct scene *scene)
{
    const double radius = sqrt(-2 * log(1 - erand48(scene->random)));
    return radius * cos(2 * M_PI * erand48(scene->random));
}

static void add_tone(struct scene *scene, double *samples, size_t count, size_t parts)
{
    const double frequency = scene->low + (scene->high - scene->low) * erand48(scene->random);
    const double phase = 2 * M_PI * erand48(scene->random), bearing = scene->bearing * M_PI / 180;
    const double amplitude = scene->level * sqrt(2.0 / TONES);
    const double complex turn = cexp(2 * M_PI * I * (frequency - scene->carrier) / scene->rate);
    for (size_t k = 0; k < scene->sensors; k++) {
        const double lead =
            (scene->xy[2 * k] * cos(bearing) + scene->xy[2 * k + 1] * sin(bearing)) / scene->speed;
        double complex wave = amplitude * cexp(I * (phase + 2 * M_PI * frequency * lead));
        for (size_t n = 0; n < count; n++, wave *= turn) {
            double *sample = samples + (n * scene->sensors + k) * parts;
            sample[0] += creal(wave);
            if (parts == 2)
                sample[1] += cimag(wave);
        }
    }
}

void scene_render(struct scene *scene, double *samples, size_t count)
{
    const size_t parts = scene->carrier > 0 ? 2 : 1, width = scene->sensors * parts;
    for (size_t done = 0; done < count; done += STRETCH) {
        const size_t length = count - done < STRETCH ? count - done : STRETCH;
        const double noise = erand48(scene->random) < scene->bursts ? 10 : 1;
        double *stretch = samples + done * width;
        for (size_t i = 0; i < length * width; i++)
            stretch[i] = noise * gaussian(scene);
        for (int tone = 0; tone < TONES; tone++)
            add_tone(scene, stretch, length, parts);
    }
}
