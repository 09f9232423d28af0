/* Writes cf32 samples of a tone from 60 degrees, at four sensors half a wavelength apart. The
 * noise is correlated in time, so that the ranks' parts end inside blocks. */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHANNELS = 4, COUNT = 300007 };

int main(void)
{
    unsigned short random[3] = {1, 2, 3};
    double complex noise[CHANNELS] = {0};
    for (int n = 0; n < COUNT; n++)
        for (int k = 0; k < CHANNELS; k++) {
            const double amplitude = (n % 1000 ? 1 : 100) * sqrt(-log(1 - erand48(random)));
            noise[k] = 0.8 * noise[k] + amplitude * cexp(2 * M_PI * I * erand48(random));
            const float complex sample = (float complex)(cexp(I * M_PI * k / 2) + noise[k]);
            if (fwrite(&sample, sizeof sample, 1, stdout) != 1)
                return EXIT_FAILURE;
        }
    return EXIT_SUCCESS;
}
