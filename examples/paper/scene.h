/* The paper's scene: a BPSK source in the near field of a line array, in spherical noise. */
#ifndef PAPER_SCENE_H
#define PAPER_SCENE_H

#include <mtgqst/mtgqst.h>

enum { CHANNELS = 8, PARAMETERS = 2, SNAPSHOTS = 1000 };
#define SPACING 0.25
#define WAVELENGTH 1.0
#define K_SHAPE 0.75

enum noise { GAUSSIAN_NOISE, K_NOISE, NOISES };
enum hypothesis { UNMOVED, MOVED, HYPOTHESES };

/* Range and bearing. */
extern const double positions[HYPOTHESES][PARAMETERS];

/* A steering vector of unit norm, and its derivatives. */
struct steering {
    mtgqst_complex value[CHANNELS], first[PARAMETERS][CHANNELS];
};

struct steering steering_at(enum hypothesis hypothesis);

/* What is random in a snapshot. */
struct draw {
    double symbol;
    mtgqst_complex noise[CHANNELS];
};

/* The draws depend on these arguments alone, so any thread can make any record. */
void scene_draw(uint64_t seed, enum noise noise, uint64_t record, size_t count, struct draw *draws);

/* Writes count·CHANNELS samples to `x`, and returns a view of them. */
mtgqst_samples scene_mix(const struct draw *draws, size_t count, enum hypothesis hypothesis,
                         double amplitude, mtgqst_complex *x);

#endif
