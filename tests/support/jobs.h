// A job system without threads.
#ifndef TEST_SUPPORT_JOBS_H
#define TEST_SUPPORT_JOBS_H

#include <ploy/base/jobs.h>

// A ploy_parallel_fn that runs the last job first, which is a fair test of any order.
static inline void test_run_backwards(void *user, ploy_job_fn *job, void *data, uint32_t count) {
    (void)user;
    while (count--) job(data, count);
}

#endif
