#pragma once

#include <pthread.h>
#include <stdint.h>

/* Ends the process if the system has no thread to give. `name` has at most 15 characters. */
pthread_t thread_start(const char *name, void *(*run)(void *context), void *context);

/* A mutex with a condition, and deadlines on clock_steady_ms(). */
struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

void monitor_init(struct monitor *monitor);
void monitor_destroy(struct monitor *monitor);
void monitor_enter(struct monitor *monitor);
void monitor_leave(struct monitor *monitor);

/* These leave, and wake everyone who waits, or one of them. */
void monitor_leave_changed(struct monitor *monitor);
void monitor_leave_waking_one(struct monitor *monitor);

/* Both can return early: test the condition again. A deadline of INT64_MAX is none. */
void monitor_wait(struct monitor *monitor);
void monitor_wait_until(struct monitor *monitor, int64_t deadline_ms);

void thread_sleep_ms(int milliseconds);
