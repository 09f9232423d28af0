#include "report.h"

#include <math.h>
#include <string.h>

static const char *const noise_names[NOISES] = {"gaussian", "k"};

void report_csv(const struct rates *rates, FILE *out)
{
    fputs("noise,snr_db,detector,size,power\n", out);
    for (int noise = 0; noise < NOISES; noise++)
        for (int snr = 0; snr < SNRS; snr++)
            for (int detector = 0; detector < DETECTORS; detector++)
                fprintf(out, "%s,%g,%s,%.6g,%.6g\n", noise_names[noise], snr_db(snr),
                        detector_names[detector], rates->at[noise][snr][UNMOVED][detector],
                        rates->at[noise][snr][MOVED][detector]);
}

static int column_width(int detector)
{
    const int name = (int)strlen(detector_names[detector]);
    return name > 6 ? name : 6;
}

static void print_row(const char *label, const double values[DETECTORS], FILE *out)
{
    fprintf(out, "%-17s", label);
    for (int detector = 0; detector < DETECTORS; detector++)
        fprintf(out, " %*.4f", column_width(detector), values[detector]);
    fputc('\n', out);
}

static void print_sizes(const struct rates *rates, enum noise noise, FILE *out)
{
    double least[DETECTORS], greatest[DETECTORS];
    for (int detector = 0; detector < DETECTORS; detector++) {
        least[detector] = 1;
        greatest[detector] = 0;
        for (int snr = 0; snr < SNRS; snr++) {
            const double size = rates->at[noise][snr][UNMOVED][detector];
            least[detector] = fmin(least[detector], size);
            greatest[detector] = fmax(greatest[detector], size);
        }
    }
    print_row("least size", least, out);
    print_row("greatest size", greatest, out);
}

void report_tables(const struct rates *rates, FILE *out)
{
    for (enum noise noise = 0; noise < NOISES; noise++) {
        fprintf(out, "%-17s", noise == K_NOISE ? "K noise" : "Gaussian noise");
        for (int detector = 0; detector < DETECTORS; detector++)
            fprintf(out, " %*s", column_width(detector), detector_names[detector]);
        fputc('\n', out);
        for (int snr = 0; snr < SNRS; snr++) {
            char label[32];
            snprintf(label, sizeof label, "power at %5.1f dB", snr_db(snr));
            print_row(label, rates->at[noise][snr][MOVED], out);
        }
        print_sizes(rates, noise, out);
        fputc('\n', out);
    }
}
