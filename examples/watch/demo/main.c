/* Writes a minute of a fan heard by four microphones, to try mtgqst-watch on. The fan stands at
 * 40 degrees, drifts to 47, is switched off, comes back, and is then carried to 220. */
#include "scene.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>

enum { MICROPHONES = 4, RATE = 8000, SECONDS = 60, STEP = 320 };

static void follow_story(struct scene *scene, double time)
{
    scene->level = time >= 32 && time < 40 ? 0 : 0.7;
    if (time < 40)
        scene->bearing = 40 + fmin(fmax(time - 14, 0) / 2, 7);
    else
        scene->bearing = time < 52 ? 40 : 220;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fprintf(stderr, "usage: %s FILE.wav\n", argv[0]);
        return 2;
    }
    static const double xy[] = {0.05, 0.05, -0.05, 0.05, -0.05, -0.05, 0.05, -0.05}; /* mics.csv */
    struct scene scene = {MICROPHONES, xy,           RATE,          343,
                          .low = 300,  .high = 3400, .bursts = 0.1, .random = {1, 2, 3}};
    SF_INFO info = {
        .samplerate = RATE, .channels = MICROPHONES, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(argv[1], SFM_WRITE, &info);
    bool ok = file != NULL;
    for (int n = 0; ok && n < SECONDS * RATE; n += STEP) {
        double samples[STEP * MICROPHONES];
        follow_story(&scene, (double)n / RATE);
        scene_render(&scene, samples, STEP);
        for (int i = 0; i < STEP * MICROPHONES; i++)
            samples[i] /= 64; /* room for the bursts */
        ok = sf_writef_double(file, samples, STEP) == STEP;
    }
    if (!ok)
        (void)fprintf(stderr, "%s: %s\n", argv[1], sf_strerror(file));
    return file && sf_close(file) == 0 && ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
