#include "server/base/thread.h"

#include <stdlib.h>
#include <time.h>

#include "server/base/log.h"

static struct timespec timespec_of(int64_t milliseconds)
{
    return (struct timespec){(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
}

pthread_t thread_start(const char *name, void *(*run)(void *context), void *context)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, context) != 0) {
        log_error("cannot start the %s thread", name);
        abort();
    }
    pthread_setname_np(thread, name);
    return thread;
}

void thread_sleep_ms(int milliseconds)
{
    struct timespec pause = timespec_of(milliseconds);
    nanosleep(&pause, NULL);
}

void monitor_init(struct monitor *monitor)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&monitor->lock, NULL);
}

void monitor_destroy(struct monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void monitor_enter(struct monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void monitor_leave(struct monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_leave_changed(struct monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_leave_waking_one(struct monitor *monitor)
{
    pthread_cond_signal(&monitor->changed);
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(struct monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void monitor_wait_until(struct monitor *monitor, int64_t deadline_ms)
{
    struct timespec deadline = timespec_of(deadline_ms);
    if (deadline_ms == INT64_MAX) {
        monitor_wait(monitor);
    } else {
        pthread_cond_timedwait(&monitor->changed, &monitor->lock, &deadline);
    }
}
