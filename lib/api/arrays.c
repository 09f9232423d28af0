#include <mtgqst/arrays.h>

#include "base/error.h"
#include "model/arrays.h"
#include "model/model.h"

#include <math.h>

struct array {
    mtgqst_model_fn steering;
    size_t channels, bands;
    size_t parameters, fewest_parameters; /* there may be one more than the fewest */
    const double *positions;              /* NULL: a line along x */
    double spacing;
    const double *wavelengths, *frequencies; /* one or the other */
    bool starts_with_range;
};

static mtgqst_status describe(const struct array *array, struct mtg_arena *arena,
                              struct mtg_geometry *geometry)
{
    double *wavenumbers = MTG_TAKE(arena, array->bands, double);
    double *line = array->positions ? NULL : MTG_TAKE_ZEROED(arena, 3 * array->channels, double);
    MTG_TRY(mtg_arena_status(arena));
    for (size_t i = 0; line && i < array->channels; i++)
        line[3 * i] = (double)i * array->spacing;
    *geometry = (struct mtg_geometry){line ? line : array->positions, wavenumbers,
                                      array->starts_with_range};
    for (size_t band = 0; band < array->bands; band++) {
        const double given = (array->wavelengths ? array->wavelengths : array->frequencies)[band];
        if (!(given > 0 && isfinite(given)))
            return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                            "the %s of band %zu is %g; it must be positive and finite",
                            array->wavelengths ? "wavelength" : "frequency", band, given);
        wavenumbers[band] = 2 * M_PI * (array->wavelengths ? 1 / given : given);
    }
    return mtg_check_finite("positions", geometry->positions, 3 * array->channels);
}

static mtgqst_status create(mtgqst_model **model, const struct array *array)
{
    struct mtg_arena arena = {0};
    struct mtgqst_model description = {
        .kind = MTG_STEERING,
        .channels = array->channels,
        .parameters = array->parameters,
        .bands = array->bands,
        .derivatives = 2,
        .vector = array->steering,
    };
    if (array->parameters - array->fewest_parameters > 1)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "parameters is %zu; this array has %zu or %zu",
                        array->parameters, array->fewest_parameters, array->fewest_parameters + 1);
    MTG_TRY(mtg_model_check(&description));
    mtgqst_status status = describe(array, &arena, &description.geometry);
    if (status == MTGQST_OK)
        status = mtg_model_create(model, &description);
    mtg_arena_free(&arena);
    return status;
}

mtgqst_status mtgqst_model_create_near_field_line(mtgqst_model **model, size_t channels,
                                                  double spacing, double wavelength)
{
    MTG_REQUIRE(model);
    *model = NULL;
    MTG_TRY(mtg_check_positive("spacing", spacing));
    return create(model, &(struct array){mtg_near_field_line, channels, 1, 2, 2, .spacing = spacing,
                                         .wavelengths = &wavelength, .starts_with_range = true});
}

mtgqst_status mtgqst_model_create_far_field(mtgqst_model **model, size_t channels,
                                            size_t parameters, const double *positions,
                                            double wavelength)
{
    return mtgqst_model_create_wideband_far_field(model, channels, parameters, positions, 1,
                                                  &wavelength);
}

mtgqst_status mtgqst_model_create_wideband_far_field(mtgqst_model **model, size_t channels,
                                                     size_t parameters, const double *positions,
                                                     size_t bands, const double *wavelengths)
{
    MTG_REQUIRE(model);
    *model = NULL;
    MTG_REQUIRE(positions);
    MTG_REQUIRE(wavelengths);
    return create(model, &(struct array){mtg_far_field, channels, bands, parameters, 1, positions,
                                         .wavelengths = wavelengths});
}

mtgqst_status mtgqst_model_create_slowness(mtgqst_model **model, size_t channels,
                                           const double *positions, size_t bands,
                                           const double *frequencies)
{
    MTG_REQUIRE(model);
    *model = NULL;
    MTG_REQUIRE(positions);
    MTG_REQUIRE(frequencies);
    return create(model, &(struct array){mtg_slowness, channels, bands, 2, 2, positions,
                                         .frequencies = frequencies});
}

mtgqst_status mtgqst_model_create_spherical(mtgqst_model **model, size_t channels,
                                            size_t parameters, const double *positions,
                                            size_t bands, const double *wavelengths)
{
    MTG_REQUIRE(model);
    *model = NULL;
    MTG_REQUIRE(positions);
    MTG_REQUIRE(wavelengths);
    return create(model, &(struct array){mtg_spherical, channels, bands, parameters, 2, positions,
                                         .wavelengths = wavelengths, .starts_with_range = true});
}
