/* Threads are started and joined within the call, so none outlives it, or is lost in a fork. */
#include "engine/chunks.h"

#include <pthread.h>

struct helper {
    pthread_t thread;
    bool started;
    mtgqst_task_fn task;
    void *job;
    size_t index;
};

static void *run_helper(void *context)
{
    const struct helper *helper = context;
    helper->task(helper->index, helper->job);
    return NULL;
}

void mtg_pthreads_for(size_t count, mtgqst_task_fn task, void *job, void *user)
{
    struct helper helpers[MTGQST_MAX_THREADS];
    (void)user;
    for (size_t i = 1; i < count; i++) {
        helpers[i] = (struct helper){.task = task, .job = job, .index = i};
        helpers[i].started = pthread_create(&helpers[i].thread, NULL, run_helper, &helpers[i]) == 0;
    }
    task(0, job);
    for (size_t i = 1; i < count; i++)
        if (helpers[i].started)
            pthread_join(helpers[i].thread, NULL);
        else
            task(i, job);
}
