#include "server/base/metrics.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

enum {
    SERIES_MAX = 96
};

static const int64_t LATENCY_BOUNDS_US[] = {1000,   2500,   5000,   10000,   25000,   50000,
                                            100000, 250000, 500000, 1000000, 2500000, 5000000};
enum {
    BUCKET_COUNT = sizeof LATENCY_BOUNDS_US / sizeof *LATENCY_BOUNDS_US
};

struct series {
    const char *label;
    unsigned status; /* a second label, or 0 */
    uint64_t count;
    /* Only in the histogram. */
    uint64_t within[BUCKET_COUNT];
    int64_t sum_us;
};

struct family {
    const char *name;
    const char *label;
    const char *help;
    struct series series[SERIES_MAX];
    size_t series_count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct family requests = {"wordle_golf_requests_total", "route",
                                 .help = "HTTP requests answered."};
static struct family latency = {"wordle_golf_answer_seconds", "route",
                                .help = "Time from a request's first line to its answer."};
static struct family counters[COUNTER_COUNT] = {
    [COUNTER_SHARES] = {"wordle_golf_shares_total", "outcome", .help = "Shares judged."},
    [COUNTER_SLACK_CALLS] = {"wordle_golf_slack_calls_total", "result",
                             .help = "Calls to Slack. Any result but ok is an error."},
    [COUNTER_ABANDONED] = {"wordle_golf_jobs_abandoned_total", "kind",
                           .help = "Outbox jobs given up."},
    [COUNTER_PUT_OFF] = {"wordle_golf_tick_put_off_total", "part",
                         .help = "Channels and sweeps that failed in a tick."},
};

/* There are fewer label values than SERIES_MAX; any further ones would share the last series. */
static struct series *find_series(struct family *family, const char *label, unsigned status)
{
    for (size_t i = 0; i < family->series_count; i++) {
        if (family->series[i].status == status && strcmp(family->series[i].label, label) == 0) {
            return &family->series[i];
        }
    }
    if (family->series_count < SERIES_MAX) {
        family->series[family->series_count++] = (struct series){.label = label, .status = status};
    }
    return &family->series[family->series_count - 1];
}

static void add(struct family *family, const char *label, unsigned status, uint64_t amount)
{
    pthread_mutex_lock(&lock);
    find_series(family, label, status)->count += amount;
    pthread_mutex_unlock(&lock);
}

void metrics_count_request(const char *route, unsigned status, int64_t microseconds)
{
    pthread_mutex_lock(&lock);
    find_series(&requests, route, status)->count++;
    struct series *times = find_series(&latency, route, 0);
    times->count++;
    times->sum_us += microseconds;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        times->within[i] += microseconds <= LATENCY_BOUNDS_US[i];
    }
    pthread_mutex_unlock(&lock);
}

void metrics_count(enum counter counter, const char *label)
{
    add(&counters[counter], label, 0, 1);
}

void metrics_expect_request(const char *route, unsigned status)
{
    add(&requests, route, status, 0);
}

void metrics_expect(enum counter counter, const char *label)
{
    add(&counters[counter], label, 0, 0);
}

static void write_header(struct buffer *out, const char *name, const char *help, const char *type)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_counter(struct buffer *out, const struct family *family)
{
    write_header(out, family->name, family->help, "counter");
    for (size_t i = 0; i < family->series_count; i++) {
        const struct series *series = &family->series[i];
        buffer_printf(out, "%s{%s=\"%s\"", family->name, family->label, series->label);
        if (series->status != 0) {
            buffer_printf(out, ",status=\"%u\"", series->status);
        }
        buffer_printf(out, "} %" PRIu64 "\n", series->count);
    }
}

static void write_histogram(struct buffer *out, const struct family *family)
{
    const char *name = family->name;
    write_header(out, name, family->help, "histogram");
    for (size_t i = 0; i < family->series_count; i++) {
        const struct series *series = &family->series[i];
        struct buffer label = {0};
        buffer_printf(&label, "%s=\"%s\"", family->label, series->label);
        for (size_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
            buffer_printf(out, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, label.bytes,
                          (double)LATENCY_BOUNDS_US[bucket] / 1e6, series->within[bucket]);
        }
        buffer_printf(out, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, label.bytes,
                      series->count);
        buffer_printf(out, "%s_sum{%s} %.6f\n", name, label.bytes, (double)series->sum_us / 1e6);
        buffer_printf(out, "%s_count{%s} %" PRIu64 "\n", name, label.bytes, series->count);
        buffer_release(&label);
    }
}

void metrics_write(struct buffer *out)
{
    pthread_mutex_lock(&lock);
    write_counter(out, &requests);
    write_histogram(out, &latency);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        write_counter(out, &counters[i]);
    }
    pthread_mutex_unlock(&lock);
}

void metrics_write_gauge(struct buffer *out, const char *name, const char *help, int64_t value)
{
    write_header(out, name, help, "gauge");
    buffer_printf(out, "%s %" PRId64 "\n", name, value);
}
