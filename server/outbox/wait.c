#include "server/outbox/wait.h"

#include "server/base/random.h"

enum {
    BACKOFF_FIRST_MS = 1000,
    BACKOFF_LONGEST_MS = 60000,
    GIVE_WAY_MS = 1000, /* longer than another replica takes to notice a ready lane */
    DOUBT_WAIT_MS = 5000,
};

int wait_timeout_ms(const struct config *config)
{
    return config->slack_timeout_seconds * 1000;
}

int wait_doubt_ms(const struct config *config)
{
    return wait_timeout_ms(config) < DOUBT_WAIT_MS ? wait_timeout_ms(config) : DOUBT_WAIT_MS;
}

int wait_lease_ms(const struct config *config)
{
    int timeout = wait_timeout_ms(config);
    return (timeout > TRANSACTION_MS ? timeout : TRANSACTION_MS) + timeout + wait_doubt_ms(config);
}

int wait_backoff_ms(int failures)
{
    int longest = BACKOFF_FIRST_MS;
    for (int i = 1; i < failures && longest < BACKOFF_LONGEST_MS; i++) {
        longest = 2 * longest < BACKOFF_LONGEST_MS ? 2 * longest : BACKOFF_LONGEST_MS;
    }
    return longest / 2 + (int)(random_int64() % (longest / 2));
}

const char *wait_pause_name(struct db *db, const struct job *job)
{
    const char *channel = job_is_post(job) ? json_text_at(job->call.args, "channel") : NULL;
    return channel != NULL ? db_printf(db, "%s %s", job->call.method, channel) : job->call.method;
}

bool wait_is_patient(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    return job->kind->queue != QUEUE_URGENT && !job_is_post(job) && attempt->sought_key == NULL;
}

int wait_out_pause(const struct attempt *attempt, int pause_ms)
{
    bool gives_way = wait_is_patient(attempt) && !attempt->job.kind->awaited;
    int spread_ms = gives_way ? pause_ms / 8 : 0;
    return pause_ms + (gives_way ? GIVE_WAY_MS : 0) +
           (int)(random_int64() % (spread_ms + BACKOFF_FIRST_MS / 4));
}
