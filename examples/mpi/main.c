/* One verdict on a large recording from a line array, with each MPI rank reading its own part.
 *
 * Rank 0 tunes the weight and sends everyone its empty stream. Each rank pushes its part, and
 * neighbours merge in pairs until rank 0 holds the whole. MPI's own errors abort the job. */
#include <mtgqst/mtgqst.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define DEGREE (M_PI / 180)
enum { BUFFER_SAMPLES = 1 << 18, TUNING_STRETCHES = 64 };

struct job {
    int rank, ranks;
    const char *path;
    FILE *file;
    size_t channels, snapshot_size;
    size_t capacity; /* of the buffer, in snapshots */
    char *buffer;
    mtgqst_test *test;
};

static void require(const struct job *job, int ok, const char *subject, const char *cause)
{
    if (ok)
        return;
    (void)fprintf(stderr, "mtgqst-mpi: rank %d: %s: %s\n", job->rank, subject, cause);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void check(const struct job *job, const char *subject, mtgqst_status status)
{
    require(job, status == MTGQST_OK, subject, mtgqst_last_error());
}

static void *allocate(const struct job *job, size_t bytes)
{
    void *memory = calloc(bytes, 1);
    require(job, memory != NULL, "calloc", "out of memory");
    return memory;
}

static double number(const struct job *job, const char *text)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    require(job, end != text && !*end && isfinite(value), text, "not a number");
    return value;
}

/* The sensors stand along the x axis. Put your own model here. */
static void create_test(struct job *job, double spacing, double bearing, double tolerance)
{
    double *positions = allocate(job, 3 * job->channels * sizeof *positions);
    for (size_t k = 0; k < job->channels; k++)
        positions[3 * k] = (double)k * spacing;
    mtgqst_model *model = NULL;
    check(job, "the array", mtgqst_model_create_far_field(&model, job->channels, 1, positions, 1));
    check(job, "the bearing", mtgqst_test_create(&job->test, model, NULL, &bearing));
    if (tolerance != 0)
        check(job, "the tolerance", mtgqst_test_set_tolerance(job->test, &tolerance));
    mtgqst_model_destroy(model);
    free(positions);
}

static void set_up(struct job *job, int argc, char **argv)
{
    require(job, argc == 5 || argc == 6, "usage",
            "mtgqst-mpi FILE.cf32 CHANNELS SPACING_IN_WAVELENGTHS BEARING [TOLERANCE]");
    const double channels = number(job, argv[2]);
    require(job, channels >= 2 && channels <= MTGQST_MAX_CHANNELS && channels == floor(channels),
            argv[2], "not a possible number of channels");
    job->channels = (size_t)channels;
    job->snapshot_size = job->channels * 2 * sizeof(float);
    job->capacity = BUFFER_SAMPLES / job->channels;
    job->buffer = allocate(job, job->capacity * job->snapshot_size);
    create_test(job, number(job, argv[3]), number(job, argv[4]) * DEGREE,
                argc == 6 ? number(job, argv[5]) * DEGREE : 0);
    job->path = argv[1];
    job->file = fopen(job->path, "rb");
    require(job, job->file != NULL, job->path, strerror(errno));
}

static uint64_t count_snapshots(const struct job *job)
{
    struct stat status;
    require(job, fstat(fileno(job->file), &status) == 0 && S_ISREG(status.st_mode), job->path,
            "not a regular file");
    require(job, (uint64_t)status.st_size % job->snapshot_size == 0, job->path,
            "it ends inside a snapshot, so it is cut, or has another number of channels");
    return (uint64_t)status.st_size / job->snapshot_size;
}

/* Reads `count` snapshots from number `first` on into the buffer, after the `held` in it. */
static mtgqst_samples read_snapshots(const struct job *job, uint64_t first, size_t count,
                                     size_t held)
{
    const int ok = fseeko(job->file, (off_t)(first * job->snapshot_size), SEEK_SET) == 0 &&
                   fread(job->buffer + held * job->snapshot_size, job->snapshot_size, count,
                         job->file) == count;
    require(job, ok, job->path,
            feof(job->file) ? "it ends before this rank's part" : strerror(errno));
    return (mtgqst_samples){job->buffer, held + count,       job->channels,
                            MTGQST_CF32, MTGQST_INTERLEAVED, 0};
}

/* Where part number `part` of `parts` nearly equal ones starts. */
static uint64_t boundary(uint64_t total, int part, int parts)
{
    const uint64_t k = (uint64_t)part, n = (uint64_t)parts;
    return total / n * k + total % n * k / n;
}

static size_t at_most(uint64_t count, size_t most)
{
    return count < most ? (size_t)count : most;
}

/* On stretches from all over the recording, whose start need not be typical. */
static void tune(const struct job *job, uint64_t total)
{
    mtgqst_samples samples = {0};
    for (int i = 0; i < TUNING_STRETCHES; i++) {
        const uint64_t first = boundary(total, i, TUNING_STRETCHES);
        const uint64_t room = boundary(total, i + 1, TUNING_STRETCHES) - first;
        samples = read_snapshots(job, first, at_most(room, job->capacity / TUNING_STRETCHES),
                                 samples.count);
    }
    check(job, "the excerpts for tuning", mtgqst_test_tune(job->test, &samples));
}

/* The caller frees it. */
static void *save(const struct job *job, int *size)
{
    size_t bytes = 0;
    check(job, "saving", mtgqst_test_save(job->test, NULL, 0, &bytes));
    void *saved = allocate(job, bytes);
    check(job, "saving", mtgqst_test_save(job->test, saved, bytes, &bytes));
    *size = (int)bytes;
    return saved;
}

static void share_tuning(const struct job *job)
{
    int size = 0;
    void *saved = job->rank == 0 ? save(job, &size) : NULL;
    MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (!saved)
        saved = allocate(job, (size_t)size);
    MPI_Bcast(saved, size, MPI_BYTE, 0, MPI_COMM_WORLD);
    check(job, "rank 0's tuning", mtgqst_test_load(job->test, saved, (size_t)size));
    free(saved);
}

static void push_part(const struct job *job, uint64_t total)
{
    uint64_t next = boundary(total, job->rank, job->ranks);
    const uint64_t end = boundary(total, job->rank + 1, job->ranks);
    check(job, "starting", mtgqst_test_set_start(job->test, next));
    while (next < end) {
        const mtgqst_samples samples =
            read_snapshots(job, next, at_most(end - next, job->capacity), 0);
        char subject[64];
        (void)snprintf(subject, sizeof subject, "the piece from snapshot %" PRIu64, next);
        check(job, subject, mtgqst_test_push(job->test, &samples));
        next += samples.count;
    }
}

static void send_stream(const struct job *job, int to)
{
    int size = 0;
    void *saved = save(job, &size);
    MPI_Send(saved, size, MPI_BYTE, to, 0, MPI_COMM_WORLD);
    free(saved);
}

static void merge_stream(const struct job *job, int from)
{
    MPI_Status message;
    int size = 0;
    MPI_Probe(from, 0, MPI_COMM_WORLD, &message);
    MPI_Get_count(&message, MPI_BYTE, &size);
    void *saved = allocate(job, (size_t)size);
    MPI_Recv(saved, size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    mtgqst_test *other = NULL;
    check(job, "merging", mtgqst_test_clone(&other, job->test));
    check(job, "merging", mtgqst_test_load(other, saved, (size_t)size));
    check(job, "merging", mtgqst_test_merge(job->test, other));
    mtgqst_test_destroy(other);
    free(saved);
}

static void merge_parts(const struct job *job)
{
    for (int step = 1; step < job->ranks; step *= 2) {
        if (job->rank & step) {
            send_stream(job, job->rank - step);
            return;
        }
        if (job->rank + step < job->ranks)
            merge_stream(job, job->rank + step);
    }
}

static void report(const struct job *job)
{
    mtgqst_result result;
    check(job, "the result", mtgqst_test_result(job->test, &result));
    printf("count,block_length,verdict,statistic,p_value,offset,offset_error\n"
           "%" PRIu64 ",%" PRIu64 ",%s,%.9g,%.9g,%.9g,%.9g\n",
           result.count, result.block_length, mtgqst_verdict_string(result.verdict),
           result.statistic, result.p_value, result.offset[0] / DEGREE,
           result.offset_error[0] / DEGREE);
}

int main(int argc, char **argv)
{
    struct job job = {0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job.ranks);
    set_up(&job, argc, argv);

    uint64_t total = 0;
    if (job.rank == 0) {
        total = count_snapshots(&job);
        require(&job, total > 0, job.path, "it is empty");
        tune(&job, total);
    }
    MPI_Bcast(&total, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    share_tuning(&job);
    push_part(&job, total);
    merge_parts(&job);
    if (job.rank == 0)
        report(&job);

    mtgqst_test_destroy(job.test);
    free(job.buffer);
    (void)fclose(job.file);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
